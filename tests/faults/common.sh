# shellcheck shell=bash
# Sourced by the runners of the fault and load tests, which share the layers and ctest's harness.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
enter_scratch
printf '#include <%s>\n' cblas.h lapacke.h CL/cl_layer.h | ${CC:-gcc} -E - >/dev/null 2>&1 ||
  skip "CBLAS, LAPACKE and the header of OpenCL layers are needed (Debian: libblas-dev liblapacke-dev opencl-c-headers)"
faults=$root/tests/faults
form=("$@")
unset CLBLAS_SHAPE CLBLAS_PORTABLE CLBLAS_MATH CLBLAS_WORKSPACE_MB
export CLBLAS_CACHE_PATH=$scratch/programs CLBLAS_PROFILE_PATH=$scratch/profiles

for layer in fault device; do
  compile -Wno-unused-parameter -shared -fPIC -o "${layer}_layer.so" "$faults/${layer}_layer.c"
done
compile -O1 -c "$root"/ctest/{harness,problem,reference,calls}.c "$faults/job.c"
export OPENCL_LAYERS=$scratch/fault_layer.so

# link_tests SOURCE... makes the program that run_tests runs.
link_tests() { compile -o tests "$@" ./*.o "$scratch/fault_layer.so" -pthread "${link_flags[@]}" -llapacke -lblas; }

# run_tests [PREFIX...] runs tests of that program, in the short or long form.
run_tests() { timeout $((${#form[@]} ? 3600 : 600)) "$scratch/tests" "${form[@]}" "$@"; }
