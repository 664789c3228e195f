#!/usr/bin/env bash
# Checks the portable kernels with other vendors' compilers. TOOLS is the folder that
# scripts/compilers.sh has filled. usage: check.sh TOOLS [--long]
source "$(dirname "$0")/../../scripts/common.sh"
tools=$(realpath "${1:?usage: check.sh TOOLS [--long]}")
form=("${@:2}")
"$root/build.sh"
enter_scratch
go -C "$root" test -c -trimpath -tags hardware -o "$scratch/kernels.test" ./tests/kernels

unset CLBLAS_PORTABLE CLBLAS_MATH CLBLAS_WORKSPACE_MB
export CLBLAS_LIBRARY=$BUILD_DIR/lib/libclBLAS.so CLBLAS_CACHE_PATH=$scratch/programs CLBLAS_PROFILE_PATH=off
export MESA_SHADER_CACHE_DIR=$scratch RUSTICL_ENABLE=llvmpipe RUSTICL_FEATURES=fp64

# on_mesa FOLDER COMMAND... gives the command Rusticl on the CPU as its only device.
on_mesa() {
  OCL_ICD_VENDORS=$tools/$1/etc/OpenCL/vendors/rusticl.icd timeout $((${#form[@]} ? 7200 : 1200)) \
    "$root/scripts/within.sh" "$tools/$1" "${@:2}"
}

# both_shapes COMMAND...
both_shapes() {
  local status=0
  CLBLAS_SHAPE=cpu "$@" &
  CLBLAS_SHAPE=gpu "$@" || status=1
  wait $! && return "$status"
}

# This comes first, since Mesa prints nothing of a program that it has cached.
mesa_code() { RUSTICL_DEBUG=nir,no_variants on_mesa mesa ./kernels.test -test.run "Mesa/^$CLBLAS_SHAPE" "${form[@]}"; }

conformance=("$BUILD_DIR/bin/conformance" --level quick)

check "Mesa 25.0: its code for each kernel" both_shapes mesa_code
check "Mesa 25.0: the quick suite" both_shapes on_mesa mesa "${conformance[@]}"
check "the newest Mesa: kernels that may be given null buffers" both_shapes on_mesa mesa-newest "${conformance[@]}" \
  --run "$( ((${#form[@]})) && echo . || echo '^S(gemm|symm|gemv|symv|dot|scal|trsv)')"
check "AMD's compiler" ./kernels.test -test.run AMD -rocm "$tools/rocm/lib/amdgcn/bitcode" "${form[@]}"
PATH=/usr/bin check "Intel's compiler" "$root/scripts/within.sh" "$tools/intel" ./kernels.test -test.run Intel "${form[@]}"
conclude
