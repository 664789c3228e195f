#!/usr/bin/env bash
# Runs the numerical suite on another OpenCL implementation, whose compiler is strict in other ways
# than PoCL's. SECOND_OPENCL is the folder of its .icd file. usage: run.sh [--long]
source "$(dirname "$0")/../../scripts/common.sh"
compgen -G "${SECOND_OPENCL:-/nonexistent}/*.icd" >/dev/null ||
  skip "set SECOND_OPENCL to the etc/OpenCL/vendors folder of conda-forge's intel-opencl-rt"
export OCL_ICD_VENDORS=$SECOND_OPENCL

# This compiler takes up to seconds over a kernel, so the short form has every routine in H and S, and some in Z.
level=quick cases='^i?[HS]|^Z(dotc|gemv|hemv|trsv|gemm|trsm)/'
[[ ${1:-} != --long ]] || level=full cases=.
for shape in cpu gpu; do
  CLBLAS_SHAPE=$shape check "the $level suite, $shape shape" "$BUILD_DIR/bin/conformance" --level "$level" --run "$cases"
done
conclude
