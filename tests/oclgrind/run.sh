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

# simulate SHAPE COMMAND... fails on a wrong result, and on any report from Oclgrind, which makes
# its log only if it is the device.
simulate() {
  local name status=0
  name=$(mktemp -p .)
  CLBLAS_SHAPE=$1 OCLGRIND_LOG=$name.report timeout "$limit" "${@:2}" 2>"$name.calls" || status=1
  if [[ -f $name.report ]] && ! grep -h . "$name.report" && ! grep -A3 '^Oclgrind\|^OCLGRIND' "$name.calls"; then
    return "$status"
  fi
  return 1
}

# both_shapes COMMAND...
both_shapes() {
  local status=0
  simulate cpu "$@" &
  simulate gpu "$@" || status=1
  wait $! && return "$status"
}

# suite LEVEL REGEXP
suite() { both_shapes "$BUILD_DIR/bin/conformance" --jobs 1 --level "$1" --run "$2"; }

# The method wants more workspace than so small a device gets by default. It builds its kernels side by side.
by_residues() {
  CLBLAS_RESIDUES=on CLBLAS_WORKSPACE_MB=64 simulate gpu "$BUILD_DIR/bin/conformance" --jobs 1 --level quick --run "$1"
}

# The numerical suite has only the BLAS routines, so the C tests stand in for it here.
utilities() {
  compile -o transfers "$root"/ctest/{harness,transfers_test}.c -pthread "${link_flags[@]}"
  both_shapes ./transfers blocks_are_filled an_empty_transfer
}

# The quick suite has no system large enough for the kernels that compose interchanges.
many_interchanges() {
  go -C "$root" test -c -o "$scratch/lapack.test" ./tests/lapack
  simulate gpu ./lapack.test -test.run ManyPivots/gpu
}

# Oclgrind cannot run PTX, so the kernels that need it are left to the numerical suite on a GPU. A
# file whose PTX is all under an #if, with none in the #else, has a portable variant.
portable_kernels() {
  find "$root/kernels" -name '*.cl' ! -path "$root/kernels/nvidia/*" -exec awk '
    /^#if/ { optional = 1 }
    /^#(else|endif)/ { optional = 0 }
    /asm( volatile)? ?\(|^#include "nvidia/ && !optional { vendor = 1 }
    /^KERNEL / { sub(/\(.*/, "", $2); names = names $2 "\n" }
    END { if (!vendor) printf "%s", names }' {} \;
}

every_kernel_ran() {
  portable_kernels >portable
  grep -qx gemm portable
  grep -hoP 'kernel \K\w+' ./*.calls | sort -u >ran
  if grep -vxFf ran portable; then
    echo "These did not run."
    return 1
  fi
}

# Oclgrind's clFlush waits for user events, so it cannot run a case that one delays.
undelayed='(.* )?(data=\S+|exact-fit|out-of-order)$'
# The simulator is slow, so the short form does without D and C, and has factorizations and batches in S alone.
costly='i?[DC]|[HZ](potr|getr|geqrf|...qr|gels|trsmStrided|gemmBatched)'
routines=$("$BUILD_DIR/bin/conformance" --level quick --list | grep -oP "^(?!$costly)\w+/" | sort -u | paste -sd '|')
(($# == 0)) || routines=.
check "the quick suite" suite quick "^($routines|Zgetrf/2 )"
check "long and narrow matrices" suite full "^Dg[be]mv/.* (m=5000 n=4097|m=9001|n=9001) $undelayed"
check "Hermitian matrices beyond the cache" suite full "^Zhemv/.* n=25[57] $undelayed"
check "double precision by residues" by_residues "$( (($#)) && echo '^[DZ](gemm|syrk|herk)/' || echo '^Dgemm/2 ')"
check "many interchanges" many_interchanges
check "fills, and a call with no work" utilities
if [[ ${1:-} == --long ]]; then
  check "the sweep of tile edges" suite full "/([12]?[0-9]|3[0-5]) $undelayed"
fi
check "every portable kernel ran" every_kernel_ran
conclude
