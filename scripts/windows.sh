#!/usr/bin/env bash
# Cross-builds clBLAS.dll, with its .def file and import library, for 64 and 32 bits.
source "$(dirname "$0")/common.sh"

# The cross compilers must see the OpenCL headers and none of their neighbours.
headers=$BUILD_DIR/obj/opencl
mkdir -p "$headers"
[[ -d /usr/include/CL ]] || die "the OpenCL headers are needed (Debian: opencl-c-headers)"
ln -sfn /usr/include/CL "$headers/CL"

# Go would export its own functions too, so it makes an archive, and the .def file decides.
build_dll() {
  local out=$BUILD_DIR/$1 architecture=$2 tools=$3-w64-mingw32 archive=$BUILD_DIR/obj/$1.a
  have "$tools-gcc" || die "$tools-gcc is needed (Debian: gcc-mingw-w64-${3/_/-}-win32)"
  mkdir -p "$out"
  GOOS=windows GOARCH=$architecture CC=$tools-gcc CPATH=$headers \
    build_library -buildmode=c-archive -o "$archive"
  "$tools-objcopy" -R .drectve "$archive" "$archive.quiet"
  install -m 644 "$root/export/clBLAS.def" "$out"
  "$tools-gcc" -shared -s -static-libgcc -o "$out/clBLAS.dll" "$out/clBLAS.def" "${@:4}" \
    -Wl,--whole-archive "$archive.quiet" -Wl,--no-whole-archive -Xlinker --out-implib="$out/libclBLAS.dll.a"
}

build_dll win64 amd64 x86_64
build_dll win32 386 i686 -Wl,--wrap=SetUnhandledExceptionFilter@4
