#!/usr/bin/env bash
# Runs every portable kernel, in both shapes, under Oclgrind's checks for races, accesses out of
# bounds and divergent barriers. usage: run.sh [--long]
source "$(dirname "$0")/../../scripts/common.sh"
have oclgrind || skip "Oclgrind is needed (Debian: oclgrind)"
enter_scratch

OCL_ICD_VENDORS=$(dirname "$(command -v oclgrind)")/../lib/oclgrind/liboclgrind-rt-icd.so
export OCL_ICD_VENDORS CLBLAS_CACHE_PATH=off CLBLAS_LOG=debug
export OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1 OCLGRIND_MAX_ERRORS=3
export OCLGRIND_COMPUTE_UNITS=8    # so that even small problems are split between groups
export OCLGRIND_BUILD_OPTIONS=-O2  # its default keeps 128-bit constants, which it cannot interpret

limit=$(($# ? 7200 : 600))

# simulate SHAPE LEVEL REGEXP fails on a wrong result, and on any report from Oclgrind.
simulate() {
  local name=$1-$BASHPID status=0
  CLBLAS_SHAPE=$1 OCLGRIND_LOG=$name.report timeout "$limit" "$BUILD_DIR/bin/conformance" --jobs 1 --level "$2" --run "$3" \
    >"$name.out" 2>"$name.calls" || status=1
  cat "$name.out"
  if grep -q 'cases on Oclgrind' "$name.out" && ! grep -h . "$name.report" && ! grep -A3 '^Oclgrind\|^OCLGRIND' "$name.calls"; then
    return "$status"
  fi
  return 1
}

# both_shapes LEVEL REGEXP
both_shapes() {
  local status=0
  simulate cpu "$@" &
  simulate gpu "$@" || status=1
  wait $! && return "$status"
}

# Oclgrind cannot run PTX, so the kernels that need it are left to the numerical suite on a GPU.
every_kernel_ran() {
  grep -P '= &Kernel\{(?!.*Vendor: true)' "$root/kernels/kernels.go" | grep -oP 'Name: "\K\w+' >portable
  grep -hoP 'kernel \K\w+' ./*.calls | sort -u >ran
  if grep -vxFf ran portable; then
    echo "These did not run."
    return 1
  fi
}

# Oclgrind's clFlush waits for user events, so it cannot run a case that is gated by one.
ungated='(.* )?(data=\S+|exact-fit|out-of-order)$'
check "the quick suite" both_shapes quick .
check "long and narrow matrices" both_shapes full "^Dg[be]mv/.* (m=5000 n=4097|m=9001|n=9001) $ungated"
if [[ ${1:-} == --long ]]; then
  check "the sweep of tile edges" both_shapes full "/([12]?[0-9]|3[0-5]) $ungated"
fi
check "every portable kernel ran" every_kernel_ran
conclude
