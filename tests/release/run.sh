#!/usr/bin/env bash
# Keeps the promise that what was released goes on working. The files in interface/, examples/ and
# profile.json are the release's: a failure here is mended in the library, not in them.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
enter_scratch
unset CLBLAS_LIBRARY CLBLAS_LOG CLBLAS_SHAPE CLBLAS_MATH
export PATH=$BUILD_DIR/bin:$PATH CLBLAS_PROFILE_PATH=$scratch/profiles PYTHONDONTWRITEBYTECODE=1

interface() { "$python" "$here/interface.py" check "$1"; }

# example NAME TEXT
example() {
  compile -o "$1" "$here/examples/$1.c" "${link_flags[@]}"
  expect "$2" "./$1"
}

# device EXPRESSION prints a Python expression of d, what clblas info says of the default device.
device() {
  clblas info --json | "$python" -c "
import json, sys
d = next(d for d in json.load(sys.stdin)['devices'] if d['default'])
print($1)"
}

small_call() { clblas bench saxpy:8 --samples 1 --batch-time 1ms; }

profile() {
  export CLBLAS_SHAPE=gpu
  mkdir profiles
  sed "s|Sample GPU|$(device 'd["name"]')|" "$here/profile.json" >"$(device 'd["profile"]["path"]')"
  expect "True 128 64 16 8 4" device 'd["profile"]["inUse"], *(d["gemm"]["s"][key] for key in "m n k itemM itemN".split())'
  clblas bench sgemm:130 --samples 1 --batch-time 1ms --check
}

variables() {
  CLBLAS_LOG=debug expect clblasSaxpy small_call
  CLBLAS_MATH=strict expect 'strict µs' small_call
  CLBLAS_MATH=default expect 'clBLAS µs' small_call
  for shape in gpu cpu; do CLBLAS_SHAPE=$shape expect "$shape" device 'd["shape"]'; done
  CLBLAS_WORKSPACE_MB=2 expect $((2 << 20)) device 'd["workspaceBytes"]'
  CLBLAS_PORTABLE=1 expect '[]' device 'd["vendorPaths"]'
  CLBLAS_LOG=error CLBLAS_PORTABLE=perhaps expect CLBLAS_PORTABLE small_call
  CLBLAS_CACHE_PATH=$scratch/cache small_call
  [[ -n $(find cache -type f) ]]
  CLBLAS_CACHE_PATH=off small_call
  [[ ! -e off ]]
  CLBLAS_LIBRARY=$BUILD_DIR/lib/libclBLAS.so.2 expect libclBLAS.so.2 clblas info
}

check "the C functions, constants and symbols" interface c
check "the commands, flags and JSON fields" interface commands
with pyopencl check "the Python names and parameters" interface python
with julia check "the Julia names" interface julia
check "the environment variables" variables
check "a profile of version 1" profile
check gemm.c example gemm "C = [58 64; 139 154]"
check axpy.c example axpy "y = (18+1i, 18+9i)"
check cg.c example cg Solved
conclude
