#!/usr/bin/env bash
# From a fresh machine to a checked result.
source "$(dirname "$0")/common.sh"

"$root/scripts/packages.sh" demo
echo "Building into $BUILD_DIR..."
"$root/build.sh"
compile -o "$BUILD_DIR/obj/demo" "$root/examples/demo.c" "${link_flags[@]}"
"$BUILD_DIR/obj/demo"
