#!/usr/bin/env bash
# Builds the shared library and the one that programs preload, and puts the headers beside them.
source "$(dirname "$0")/common.sh"

[[ $(uname) == Linux ]] || die "the library is built on Linux; ./build.sh windows cross-builds the DLLs there"
echo '#include <CL/cl.h>' | ${CC:-gcc} -DCL_TARGET_OPENCL_VERSION=120 -E - >/dev/null 2>&1 ||
  die "a C compiler and the OpenCL headers are needed (Debian: gcc opencl-c-headers)"

file=libclBLAS.so.$version
soname=libclBLAS.so.${version%%.*}
tags=
[[ ${GCC10_ABI:-0} == 0 ]] || tags=gcc10

# Go links with -Bsymbolic, under which a program that reads clblasInitialized would see a dead copy.
link="-Wl,-soname,$soname -Wl,-Bsymbolic-functions '-Wl,--version-script=$root/export/exports.map'"

mkdir -p "$BUILD_DIR"/{obj,lib,include}
LINK=$link build_library -buildmode=c-shared -tags="$tags" -o "$BUILD_DIR/obj/libclBLAS.so"
install -C "$BUILD_DIR/obj/libclBLAS.so" "$BUILD_DIR/lib/$file"
ln -sf "$file" "$BUILD_DIR/lib/$soname"
ln -sf "$soname" "$BUILD_DIR/lib/libclBLAS.so"

# Its dlsym depends on a tail call, and so on -O2. Its path for libraries comes before LD_LIBRARY_PATH.
# shellcheck disable=SC2016 # The loader expands $ORIGIN.
${CC:-gcc} -O2 -Wall -Wextra -shared -fPIC -fvisibility=hidden -I"$root/include" -o "$BUILD_DIR/obj/libclBLAS-host.so" \
  "$root"/preload/*.c "$root/core/settings/log.c" -s -pthread -ldl -lm \
  -Wl,-soname,libclBLAS-host.so,-Bsymbolic-functions,--disable-new-dtags,-rpath,'$ORIGIN'
install -C -t "$BUILD_DIR/lib" "$BUILD_DIR/obj/libclBLAS-host.so"

install -C -m 644 "$root"/include/*.h "$BUILD_DIR/include"
