#!/usr/bin/env bash
# Tests the built library from C, as a user would. usage: run.sh [--long]
source "$(dirname "$0")/../scripts/common.sh"
enter_scratch
here=$root/ctest
library=$BUILD_DIR/lib/libclBLAS.so
printf '#include <%s>\n' cblas.h lapacke.h | ${CC:-gcc} -E - >/dev/null 2>&1 ||
  skip "the C tests need CBLAS and LAPACKE (Debian: libblas-dev liblapacke-dev)"

# The loader logs each function when it is first called, which tells what the tests reached.
logged() { LD_DEBUG=bindings LD_DEBUG_OUTPUT=$scratch/bindings timeout 900 "$@"; }

# link_tests PROGRAM COMPILER FLAG... builds the tests, with the BLAS calls made by that compiler.
link_tests() {
  CC=$2 compile -O0 "${@:3}" -c -o "$1.calls" "$here/calls.c"
  compile -o "$1" "$1.calls" ./*.o -pthread -Wl,-z,lazy "${link_flags[@]}" -llapacke -lblas
}

# caller NAME COMPILER FLAG...
caller() {
  link_tests "$@"
  logged "./$1" results_
}

# silently COMMAND... fails if anything but the tests' own verdicts is printed.
silently() {
  local status=0
  "$@" >output 2>&1 || status=$?
  ((status == 0)) || echo "The tests ended with status $status, after this: $(tail -1 output)"
  if grep -v '^ok ' output; then return 1; fi
  return "$status"
}

# headers COMPILER FLAG...
headers() {
  for form in -UCLBLAS_PLAIN_PROTOTYPES -DCLBLAS_PLAIN_PROTOTYPES; do
    CC=$1 compile "${@:2}" -O0 -pedantic "$form" -o headers "$here/headers.c" "${link_flags[@]}"
    ./headers
  done
}

# declared PREFIX HEADER lists the names that a header declares.
declared() {
  echo "#include <$2>" | compile -E -P - | grep -oP "\\b$1\\w+(?=\\s*\\()" | sort -u
}

exports() {
  diff <({ declared clblas clBLAS-ext.h && echo clblasInitialized; } | sort) \
    <(nm -D --defined-only "$library" | awk '{ print $3 }' | sort)
  expect "Library soname: [libclBLAS.so.2]" readelf -d "$library"
  [[ $(readlink "$library") == libclBLAS.so.2 && $(readlink "$library.2") == libclBLAS.so.2.12.0 ]]
}

every_function_was_called() {
  grep -hoP "binding file \./\w+ .*symbol .\Kclblas\w+" bindings.* | sort -u >called
  nm legacy.calls legacy_test.o | grep -oP 'clAmdBlas\w+' >>called
  if { declared clblas clBLAS-ext.h && declared clAmdBlas clAmdBlas.h; } | grep -vxFf called; then
    echo "No test calls these."
    return 1
  fi
}

no_idle_groups() {
  CLBLAS_LOG=debug ./tests process_with_many_tiny_members 2>log
  expect 2 grep -c ' groups=70000 idle=0$' log
}

# Without optimisation, each legacy forwarder that is used leaves a symbol.
compile -O1 -c "$here"/{harness,problem,reference,traps}.c "$here"/*_test.c
compile -O0 -c "$here/legacy_test.c"
link_tests tests gcc

check "the C tests" silently logged ./tests "$@"
while read -r name; do
  check "$name" silently logged ./tests "$name"
done < <(grep -hoP '^TEST\(\Kprocess_that\w+' "$here"/*_test.c)
POCL_CACHE_DIR=$scratch/pocl check "a kernel that is cached as it runs" silently ./tests process_with_a_kernel
POCL_MAX_PTHREAD_COUNT=8 check "tiny members launch no idle groups" no_idle_groups
TRAPS=1 check "floating-point traps" silently ./tests numbers_quiet results_of
POCL_DEVICES="pthread pthread" check "two devices" silently logged ./tests process_with_two_devices

check "a caller of the by-value symbols" caller plain gcc -DCLBLAS_PLAIN_PROTOTYPES
check "a caller of the legacy names" caller legacy gcc -DLEGACY
if [[ $(uname -m) == x86_64 ]]; then
  check "a caller that passes cl_float2 as gcc 10 did" caller old gcc -mno-sse2
fi
with clang check "a caller from clang" caller clang clang
with clang check "a caller from clang, by value" caller clang_plain clang -DCLBLAS_PLAIN_PROTOTYPES

for standard in c89 c11 c++98; do
  check "the headers as $standard, gcc" headers gcc -x "${standard%??}" -std="$standard"
  with clang check "the headers as $standard, clang" headers clang -x "${standard%??}" -std="$standard"
done
check "the exports are the headers' names" exports
check "every function was called" every_function_was_called
conclude
