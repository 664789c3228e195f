#!/usr/bin/env bash
# Runs the BLAS tests of pygpu, a client written for the original library. It falls back to CLBlast
# without a word, so this library's log must show that it served the calls.
source "$(dirname "$0")/../../scripts/common.sh"
enter_scratch
"$python" -c 'import pygpu, pytest, scipy' 2>/dev/null || skip "pygpu, pytest and SciPy are needed (Debian: python3-pygpu)"
export LD_LIBRARY_PATH=$BUILD_DIR/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

tests_pass() {
  DEVICE=opencl0:0 CLBLAS_LOG=debug LD_DEBUG=files LD_DEBUG_OUTPUT=loaded timeout 600 \
    "$python" -B -m pytest -q -s -p no:cacheprovider --pyargs pygpu.tests.test_blas 2>log | tee report
  grep -q passed report
  if grep -q skipped report; then return 1; fi
}

we_served() {
  for routine in {S,D}{dot,gemv,ger,gemm}; do
    grep -q "^clblas: clblas$routine(" log || { echo "clblas$routine was not called" && false; }
  done
  if grep -i 'init: .*libclblast' loaded.*; then return 1; fi
}

check "pygpu's BLAS tests" tests_pass
check "this library served them" we_served
conclude
