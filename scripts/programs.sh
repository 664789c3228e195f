#!/usr/bin/env bash
# Builds each program in cmd/. One that fails does not hold up the others.
source "$(dirname "$0")/common.sh"

mkdir -p "$BUILD_DIR/bin"
status=0
for folder in "$root"/cmd/*/; do
  go_build -o "$BUILD_DIR/bin/$(basename "$folder")" "$folder" || status=1
done
ln -sf clblas "$BUILD_DIR/bin/clBLAS-client"
exit $status
