#!/usr/bin/env bash
# Installs and packages the library, and uses the results from outside the checkout.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
enter_scratch
unset CLBLAS_LIBRARY LD_LIBRARY_PATH
export CLBLAS_CACHE_PATH=off BUILD_DIR=$scratch/build # Other suites are using the usual one.
product="C = [58 64; 139 154]"

# The prefix exists only once the staged tree is moved there, as with a distribution's package.
prefix=$scratch/prefix
DESTDIR=$scratch/stage "$root/build.sh" install "$prefix" >/dev/null
mv -T "$scratch/stage$prefix" "$prefix"

short_enums_are_refused() {
  ! gcc -fshort-enums -I"$prefix/include" -fsyntax-only "$root/examples/gemm.c" 2>errors && grep -q clblas_assert errors
}

through_pkg_config() {
  export PKG_CONFIG_PATH=$1/lib/pkgconfig
  pkg-config --exact-version=2.12.0 clBLAS
  read -ra flags < <(pkg-config --cflags --libs clBLAS)
  gcc -Wall -Wextra -Werror -o gemm "$root/examples/gemm.c" "${flags[@]}" -lOpenCL
  LD_LIBRARY_PATH=$(pkg-config --variable=libdir clBLAS) expect "$product" ./gemm
}

through_cmake() {
  cmake -S "$here" -B cmake -DCMAKE_PREFIX_PATH="$prefix" -DEXAMPLES="$root/examples"
  cmake --build cmake
  expect "$product" cmake/gemm
  expect "$product" cmake/gemm_by_namespace
}

# gcc with -mno-sse2 passes cl_float2 as gcc 10 did. A caller that uses the twins works with either build.
gcc10_build() {
  GCC10_ABI=1 BUILD_DIR=$scratch/gcc10 "$root/build.sh" lib
  for caller in -DCLBLAS_PLAIN_PROTOTYPES -UCLBLAS_PLAIN_PROTOTYPES; do
    compile -mno-sse2 "$caller" -o old "$here/old_caller.c" -Lgcc10/lib -lclBLAS -lOpenCL
    LD_LIBRARY_PATH=gcc10/lib ./old
  done
  LD_LIBRARY_PATH=$prefix/lib ./old
}

distribution() {
  "$root/build.sh" dist
  tar -xzf "$BUILD_DIR"/dist/clBLAS-2.12.0-linux-*.tar.gz
  through_pkg_config "$PWD"/clBLAS-2.12.0-linux-*
  unzip -q "$BUILD_DIR/dist/clBLAS-2.12.0-windows.zip"
  ls clBLAS-2.12.0-windows/{include/clBLAS.h,win{64,32}/{clBLAS.dll,clBLAS.def,libclBLAS.dll.a}}
  expect libclBLAS.so unzip -l "$BUILD_DIR"/dist/clblas-*.whl
}

uninstall_leaves_only_other_files() {
  touch "$prefix/include/other.h"
  DESTDIR=$scratch "$root/build.sh" uninstall /prefix
  diff <(find "$prefix" ! -type d -o -name clBLAS) <(echo "$prefix/include/other.h")
  touch "$prefix/include/clBLAS.h"
  ! "$root/build.sh" uninstall "$prefix" && [[ -f $prefix/include/clBLAS.h ]]
}

check "-fshort-enums is refused" short_enums_are_refused
with pkg-config check pkg-config through_pkg_config "$prefix"
with cmake check CMake through_cmake
check "clBLAS-client --cpu" expect Gflops "$prefix/bin/clBLAS-client" --cpu
check "clBLAS-client --cpu -f gemv" expect Gflops "$prefix/bin/clBLAS-client" --cpu -f gemv
[[ $(uname -m) != x86_64 ]] || check "the build for gcc 10 binaries" gcc10_build
with x86_64-w64-mingw32-gcc with i686-w64-mingw32-gcc check dist distribution
check uninstall uninstall_leaves_only_other_files
conclude
