#!/usr/bin/env bash
# Unchanged BLAS programs under `clblas run`, with every call forced to the CPU device. With --long,
# LAPACK's tests take all their own sizes.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
enter_scratch
libraries=/usr/lib/$(${CC:-gcc} -print-multiarch)
[[ -f $libraries/blas/libblas.so ]] || skip "the reference BLAS is needed (Debian: libblas-dev)"
clblas=$BUILD_DIR/bin/clblas form=${1:-}
export LD_LIBRARY_PATH=$libraries/blas:$libraries/lapack CLBLAS_HOST_MIN=0 CLBLAS_HOST_DEVICES=cpu CLBLAS_CACHE_PATH=off
unset CLBLAS_SHAPE CLBLAS_WORKSPACE_MB

# reports PATTERN... -- COMMAND... runs a program, and looks for each pattern in its output and the report.
reports() {
  local patterns=()
  while [[ $1 != -- ]]; do patterns+=("$1") && shift; done
  timeout 3000 "$clblas" run --report "$@" >output 2>&1 || { tail -30 output && false; }
  for pattern in "${patterns[@]}"; do
    grep -qE -- "$pattern" output || { echo "Nothing matches $pattern in:" && tail -30 output && false; }
  done
}

# sends ROUTINES COMMAND... requires that each routine was sent, and that no call with work to do was kept back.
sends() {
  local patterns=()
  for routine in $1; do patterns+=("^$routine +sent "); done
  reports "${patterns[@]}" -- "${@:2}"
  if grep -E 'too small|host is faster|no device|device failed' output; then return 1; fi
}

# lapack_tests PRECISION ROUTINES runs the tests of linear equations. The short form has two orders and one block size.
lapack_tests() {
  local shorter='2s/^[0-9]*/2/; 3s/.*/3 10/; 4s/^[0-9]*/2/; 5s/.*/3 10/; 6s/^[0-9]*/1/; 7s/.*/2/; 8s/^[0-9]*/1/; 9s/.*/3/; 10s/.*/0/'
  [[ $form != --long ]] || shorter=
  sed "$shorter" "$libraries/lapack/$1test.in" >input
  sends "$2" "$libraries/lapack/xlintst$1" <input
  grep -q 'End of tests' output
  (($(grep -c 'passed the threshold' output) > 30))
  if grep -iE 'failed|\*\*\*' output; then return 1; fi
}

fortran_program() {
  gfortran -Wall -Wextra -Werror -o products "$here/products.f90" -lblas
  sends "dgemm dtrsm cherk" ./products
}

# The ranks take the two devices in turn.
scalapack() {
  mpif90.mpich -Wall -Wextra -Werror -o lu "$here/scalapack_lu.f90" -lscalapack-mpich
  CLBLAS_LOG=debug POCL_DEVICES="pthread pthread" sends "dgemm dtrsm" mpiexec.mpich -errfile-pattern 'rank%r' -n 4 ./lu
  for rank in 0 1 2 3; do
    diff <(grep -o 'host arrays go to device [0-9]*' "rank$rank") <(echo "host arrays go to device $((rank % 2))")
  done
}

wheel_names() {
  compile -std=gnu2x -DPART=1 -shared -fPIC -o libwheel.so "$here/wheel.c"
  compile -DPART=2 -shared -fPIC -o module.so "$here/wheel.c" -L. -lwheel "-Wl,-rpath,$PWD"
  compile -DPART=3 -o wheel "$here/wheel.c" -ldl
  reports "sum 10" "sent 2 of 2" -- ./wheel
  CLBLAS_HOST_MIN=2 reports "sum -10" "sent 0 of 2" -- ./wheel
}

# The second device has memory of its own. tests/faults counts the tiles that each is sent.
two_devices() {
  CLBLAS_LOG=debug POCL_DEVICES="pthread pthread" CLBLAS_WORKSPACE_MB=256K playing itself,own-memory \
    reports "go to device 0" "go to device 1" "sent 1 of 1" -- ./caller large_call
}

# exits_with CODE ARGUMENT...
exits_with() {
  local code=0
  "$clblas" run "${@:2}" || code=$?
  ((code == $1))
}

exit_codes() {
  exits_with 7 -- sh -c 'exit 7'
  exits_with 7 --report -- sh -c 'exit 7'
  exits_with $((128 + 15)) --report -- sh -c 'kill $$'
  exits_with 2 -- no-such-program
}

crossover() {
  compile -o crossover "$here/crossover_test.c" "$root"/preload/{crossover,rates,call}.c -Wl,--wrap=clock_gettime,--wrap=sysconf -pthread -lm
  ./crossover
}

playing() { PLAY=$1 OPENCL_LAYERS=$scratch/device_layer.so:$OPENCL_LAYERS "${@:2}"; }

for layer in fault device; do
  compile -Wno-unused-parameter -shared -fPIC -o "${layer}_layer.so" "$root/tests/faults/${layer}_layer.c"
done
export OPENCL_LAYERS=$scratch/fault_layer.so
compile -o caller "$here/caller.c" "$scratch/fault_layer.so" -rdynamic -pthread -lblas -ldl
compile -o speed "$here/speed.c" -ldl -lm

if [[ -x $libraries/lapack/xlintstd ]] || without liblapack-test; then
  check "LAPACK's tests, S" lapack_tests s "sgemm ssymm ssyrk strmm strsm"
  check "LAPACK's tests, D" lapack_tests d "dgemm dsymm dsyrk dtrmm dtrsm"
  check "LAPACK's tests, C" lapack_tests c "cgemm chemm csymm cherk ctrmm ctrsm"
  check "LAPACK's tests, Z" lapack_tests z "zgemm zhemm zsymm zherk ztrmm ztrsm"
fi
with scipy check "NumPy and SciPy" sends "sgemm dgemm cgemm zgemm ssyrk dsyrk csyrk zsyrk" "$python" "$here/products.py"
check "the names in their wheels" wheel_names
with gfortran check Fortran fortran_program
with julia check Julia sends "dgemm dsyrk" julia --startup-file=no -t 3 "$here/products.jl"
if [[ -f $libraries/libscalapack-mpich.so ]] || without libscalapack-mpich-dev; then
  with gfortran check "ScaLAPACK's LU on four ranks" scalapack
fi

CLBLAS_WORKSPACE_MB=256K check "matrices of five times the memory allowed" playing own-memory sends dgemm ./caller large_call
check "two devices" two_devices
for role in itself own-memory; do
  CLBLAS_WORKSPACE_MB=256K check "a device that fails at each call in turn: $role" \
    playing $role reports "dgemm +device failed" "dtrmm +device failed" -- ./caller failing_device
done
check "a lost device is given up on" reports "device failed +8 " "no device +12 " "clblasDgemmHost: " -- ./caller lost_device
check "a call that could not be mended is not sent" reports "dgemm +no host memory" "sent 0 of 2" -- ./caller no_memory
check "threads, and a forked child" reports "sent 81 of 81" -- ./caller threads_and_fork
check "empty calls and bad arguments" reports "no work +7 " -- ./caller odd_arguments
check "other lookups of symbols" "$clblas" run ./caller next_symbol
check "exit codes" exit_codes

CLBLAS_HOST_MIN='' check "small calls load nothing" "$clblas" run ./caller small_calls
CLBLAS_HOST_MIN=' 100 ' check "a call of the forced order is sent" sends dgemm ./caller one_call
CLBLAS_HOST_MIN=101 check "a smaller one is not" reports "too small +1 " -- ./caller small_calls
CLBLAS_HOST_MIN=1k check "a bad order is named" reports 'CLBLAS_HOST_MIN = "1k" is ignored' -- ./caller small_calls
check "the crossover, on simulated machines" crossover
CLBLAS_HOST_MIN='' check "the crossover, on this one" reports "host is faster +[3-8] " -- ./caller repeated_calls
CLBLAS_HOST_DEVICES='' check "a CPU is not used unasked" playing itself reports "no device +1 " "there is no GPU" -- ./caller one_call
CLBLAS_HOST_DEVICES=abacus check "an absent device is named" expect 'matches "abacus"' "$clblas" run ./caller one_call
check "the benchmark" expect "dgemm_    16" "$clblas" run ./speed 16 libblas.so.3
conclude
