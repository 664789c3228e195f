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

# PoCL takes a second to build each kernel of the GPU shape. So the short form sweeps every routine in S, levels 1
# and 2 also in H and Z, and a few of the rest in Z.
level3='(..mm[/S]|(hgemm|gemmBatched)/[0-3] |..rk|..r2k|trsm)'
helpers='(axpby|sum|amin|geam|hadamard|.convert)'
lapack='(potr.|getr.|geqrf|...qr|gels)'
lower_levels='(swap|.?scal|copy|axpy|dot|.?rot|.?nrm2|.?asum|amax|..mv|t.sv|ger|(sy|he|sp|hp)r2?/)'
borrowers='^i?[HSZ](dot|nrm2|asum|amax|..mv)|^Z(gemm|her2k)/|^S(..mm|syrk|trsm|potrf|getrf|geqrf|ormqr|orgqr|gels)/'
real="^i?S($lower_levels|$level3|$helpers|$lapack)"
others="^i?[HZ]$lower_levels|^Z(gemm|hemm|her2k|trsm|geam|$lapack)/"
doubles='^(Dgemm|Dsyrk|Zherk)/'
(($# == 0)) || borrowers=. doubles='^[DZ]' real='^i?[HSD]' others='^i?[CZ]'

CLBLAS_WORKSPACE_MB=0 check "the numerical suite with no workspace" conformance --run "$borrowers"
export CLBLAS_SHAPE=gpu
check "the numerical suite in the GPU shape" together "$real" "$others" conformance --run
CLBLAS_WORKSPACE_MB=0 check "the same with no workspace" conformance --run "$borrowers"
check "the same with double precision by residues" by_residues

compile -O0 -o tests "$root"/ctest/{harness,problem,reference,traps,calls,*_test}.c -pthread "${link_flags[@]}" -llapacke -lblas
# The test of host memory builds every routine, for a fault that only a CPU has, so it is left to the long form.
left_out=(-numbers_quiet_in_host)
(($# == 0)) || left_out=()
check "special numbers in the GPU shape" expect numbers_ ./tests numbers_ "${left_out[@]}"
TRAPS=1 check "finite ones there, with traps" expect numbers_ ./tests numbers_quiet_{of,in}_ "${left_out[@]}"
conclude
