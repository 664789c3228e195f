#!/usr/bin/env bash
# The DLLs under Wine.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
for tool in wine {x86_64,i686}-w64-mingw32-gcc clang lld-link; do
  have "$tool" || skip "the Windows tests need $tool"
done

"$root/build.sh" windows
enter_scratch
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY CLBLAS_CACHE_PATH CLBLAS_PROFILE_PATH
trap 'wineserver -k -w || true; rm -rf "$scratch"' EXIT
mkdir "$WINEPREFIX"
wineserver -p
wine wineboot --init >wineboot.log 2>&1

includes=(-I"$root/include" -isystem "$BUILD_DIR/obj/opencl")
mingw() { "$target-w64-mingw32-gcc" -O2 -Wall -Wextra -Werror "${includes[@]}" "$@"; }
run() { timeout 120 wine "$@"; }

exports_match() {
  diff <("$target-w64-mingw32-objdump" -p clBLAS.dll | sed -n '/Name Pointer\] Table/,/^$/s/.*\[ *[0-9]*\] //p' | sort) \
    <(awk 'listed { print $1 } /^EXPORTS/ { listed = 1 }' clBLAS.def | sort)
}

arguments_arrive() {
  local log
  log=$(CLBLAS_LOG=debug run caller.exe 2>&1)
  echo "$log"
  grep -q 'clblasZaxpy(N=2 alpha=(10-3i) X=0 offx=5 incx=6 Y=0 offy=7 incy=-8)' <<<"$log"
  grep -q 'clblasCscal(N=9 alpha=(2-3i) X=0 offx=11 incx=12)' <<<"$log"
}

mingw_caller() {
  mingw "$@" -nostdlib -e "${underscore}start" -o caller.exe "$here/caller.c" -L. -lclBLAS -lkernel32
  arguments_arrive
}

# clang passes arguments as MSVC does. MSVC has no vector extensions, hence the -U options.
msvc_caller() {
  mkdir -p stubs && echo '#include <stddef.h>' >stubs/crtdefs.h
  clang --target="$target-pc-windows-msvc" -O2 -ffreestanding -U__SSE__ -U__SSE2__ -U__MMX__ -Wall -Wextra -Werror \
    "${includes[@]}" -Istubs "$@" -c -o caller.obj "$here/caller.c"
  lld-link /machine:"$machine" /def:clBLAS.def /out:clBLAS.lib
  lld-link /entry:start /subsystem:console /safeseh:no /out:caller.exe caller.obj clBLAS.lib \
    "$(mingw -print-file-name=libkernel32.a)"
  arguments_arrive
}

host() {
  mingw -o host.exe "$here/host.c"
  mingw -DDETACHER -shared -o detacher.dll "$here/host.c"
  expect "the process is exiting" run host.exe
}

# Wine's OpenCL.dll leads to the host's driver.
demo() {
  { echo EXPORTS && grep -oh 'cl[A-Z][a-z][A-Za-z]*' "$root"/examples/{demo.c,common.h} | sort -u; } >OpenCL.def
  "$target-w64-mingw32-dlltool" -d OpenCL.def -D OpenCL.dll -l libOpenCL.a
  mingw -o demo.exe "$root/examples/demo.c" -L. -lclBLAS -lOpenCL -l:libwinpthread.a
  expect "Zaxpy: right" run demo.exe 100
}

# There is no 32-bit driver, so a stand-in runs the kernel.
zaxpy() {
  mkdir -p standin && cp clBLAS.dll standin
  grep -oP 'CALL \Kcl\w+' "$here/standin.c" >defined
  grep -oP '^  F\(\w+, \K\w+' "$root/core/cl/api.h" | sed 's/^/cl/' | grep -vxFf defined | sed -e 's/$/=unexpected/' -e '1i EXPORTS' >standin.def
  mingw -std=gnu2x -shared -Wl,--kill-at,--export-all-symbols -o standin/OpenCL.dll "$here/standin.c" standin.def
  mingw -msse2 -o standin/zaxpy.exe "$here/zaxpy.c" -L. -lclBLAS
  WINEDLLOVERRIDES="$WINEDLLOVERRIDES;opencl=n" CLBLAS_CACHE_PATH=off expect "y = (125+0i, 221+0i)" run standin/zaxpy.exe
}

for platform in "win64 x86_64 x64 system32" "win32 i686 x86 syswow64 _"; do
  read -r name target machine system underscore <<<"$platform"
  system=$WINEPREFIX/drive_c/windows/$system
  cp -r "$BUILD_DIR/$name" "$scratch" && cd "$scratch/$name"
  check "$name: the exports are those of the .def file" exports_match
  [[ -f $system/kernel32.dll ]] || without "Wine for $name" || continue
  [[ -f $system/bcryptprimitives.dll ]] ||
    mingw -shared -Wl,--kill-at -o "$system/bcryptprimitives.dll" "$here/bcryptprimitives.c" -ladvapi32

  check "$name: a MinGW -msse2 caller" mingw_caller -msse2
  check "$name: a MinGW caller of the by-value symbols" mingw_caller -DCLBLAS_PLAIN_PROTOTYPES
  check "$name: an MSVC caller" msvc_caller
  check "$name: an MSVC caller of the by-value symbols" msvc_caller -DCLBLAS_PLAIN_PROTOTYPES
  check "$name: FreeLibrary, the exception filter, and a call at exit" host
  [[ $name != win64 ]] || check "$name: Sgemm, Cgemm and Zaxpy" demo
  [[ $name != win32 ]] || check "$name: Zaxpy from -msse2, on a stand-in driver" zaxpy
done
conclude
