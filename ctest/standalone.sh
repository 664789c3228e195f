#!/usr/bin/env bash
# Builds the C tests as build/bin/ctest, with the reference BLAS and LAPACK linked in. The folder build/ can then
# be copied to a machine that has nothing but a device and its driver.
source "$(dirname "$0")/../scripts/common.sh"

"$root/build.sh" lib
mkdir -p "$BUILD_DIR/bin"
# shellcheck disable=SC2016 # The loader expands $ORIGIN.
compile -O1 -o "$BUILD_DIR/bin/ctest" "$root"/ctest/{harness,problem,reference,traps,calls,*_test}.c -pthread \
  -Wl,-rpath,'$ORIGIN/../lib' -l:liblapacke.a -l:liblapack.a -l:libblas.a -l:libgfortran.so.5 "${link_flags[@]}"
