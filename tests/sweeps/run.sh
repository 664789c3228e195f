#!/usr/bin/env bash
# Runs the numerical suite and the C tests of special numbers under the settings that their own runs leave
# out: those have the device's shape of kernel, and all the workspace they want. usage: run.sh [--long]
source "$(dirname "$0")/../../scripts/common.sh"
enter_scratch
export CLBLAS_CACHE_PATH=off

conformance() { "$BUILD_DIR/bin/conformance" "$@"; }

# together FIRST SECOND COMMAND... runs the command on each argument at once, since PoCL builds only
# one kernel at a time in a process.
together() {
  local status=0
  "${@:3}" "$1" &
  "${@:3}" "$2" || status=1
  wait $! && return "$status"
}

by_residues() { CLBLAS_RESIDUES=on expect join_residues conformance --no-fallback --run "$doubles"; }

# In the short form, the GPU shape of level 3, the helpers and the factorizations is swept in S and Z
# alone: PoCL takes seconds to build each of their many kernels.
level3='(..mm[/S]|(hgemm|gemmBatched)/[0-3] |..rk|..r2k|trsm)'
helpers='(axpby|sum|amin|geam|hadamard|.convert)'
lapack='(potr.|getr.|geqrf|...qr|gels)'
lower_levels='(swap|.?scal|copy|axpy|dot|.?rot|.?nrm2|.?asum|amax|..mv|t.sv|ger|(sy|he|sp|hp)r2?/)'
borrowers='^i?[HSZ](dot|nrm2|asum|amax|..mv)|^[SZ](gemm|..mm|syrk|her2k)/|^S(trsm|potrf|getrf|geqrf|ormqr|orgqr|gels)/'
real="^i?[HSD]$lower_levels|^i?S($level3|$helpers|$lapack)" complex="^i?[CZ]$lower_levels|^i?Z($level3|$helpers|$lapack/)"
doubles='^(Dgemm|Dsyrk|Zherk)/'
(($# == 0)) || borrowers=. doubles='^[DZ]' real='^i?[HSD]' complex='^i?[CZ]'

CLBLAS_WORKSPACE_MB=0 check "the numerical suite with no workspace" conformance --run "$borrowers"
export CLBLAS_SHAPE=gpu
check "the numerical suite in the GPU shape" together "$real" "$complex" conformance --run
CLBLAS_WORKSPACE_MB=0 check "the same with no workspace" conformance --run "$borrowers"
check "the same with double precision by residues" by_residues

compile -O0 -o tests "$root"/ctest/{harness,problem,reference,traps,calls,*_test}.c -pthread "${link_flags[@]}" -llapacke -lblas
# The test of host memory builds every routine, for a fault that only a CPU has, so it is left to the long form.
left_out=(-numbers_quiet_in_host)
(($# == 0)) || left_out=()
check "special numbers in the GPU shape" expect numbers_ ./tests numbers_ "${left_out[@]}"
TRAPS=1 check "finite ones there, with traps" expect numbers_ ./tests numbers_quiet_{of,in}_ "${left_out[@]}"
conclude
