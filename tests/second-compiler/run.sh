#!/usr/bin/env bash
# Runs the numerical suite on another OpenCL implementation, whose compiler is strict in other ways
# than PoCL's. SECOND_OPENCL is the folder of its .icd file. usage: run.sh [--long]
source "$(dirname "$0")/../../scripts/common.sh"
compgen -G "${SECOND_OPENCL:-/nonexistent}/*.icd" >/dev/null ||
  skip "set SECOND_OPENCL to the etc/OpenCL/vendors folder of conda-forge's intel-opencl-rt"
export OCL_ICD_VENDORS=$SECOND_OPENCL

# This compiler takes seconds over each kernel of the GPU shape, so the short form has every routine in S, and some in Z.
level=quick gpu_cases='^i?[HS]|^Z(dotc|gemv|hemv|trsv|gemm|trsm)/'
[[ ${1:-} != --long ]] || level=full gpu_cases=.
conformance=("$BUILD_DIR/bin/conformance" --level "$level")
CLBLAS_SHAPE=cpu check "the $level suite, cpu shape" "${conformance[@]}"
CLBLAS_SHAPE=gpu check "the $level suite, gpu shape" "${conformance[@]}" --run "$gpu_cases"
conclude
