#!/usr/bin/env bash
# Runs the clblas command and clBLAS-client as a user would. Each kernel takes seconds to build, so
# the checks keep to a few.
source "$(dirname "$0")/../../scripts/common.sh"
enter_scratch
unset CLBLAS_LIBRARY CLBLAS_LOG CLBLAS_SHAPE
export PATH=$BUILD_DIR/bin:$PATH CLBLAS_PROFILE_PATH=$scratch/profiles
quickly=(--batch-time 1ms --samples 1 --settle 0)

# refused CODE TEXT COMMAND... wants that exit code, and the text in a message of one line.
refused() {
  local status=0
  "${@:3}" >/dev/null 2>message || status=$?
  [[ $status == "$1" && $(wc -l <message) == 1 && $(<message) == *"$2"* ]] && return
  echo "wanted exit $1 and one line with \"$2\" from ${*:3}, which gave exit $status and: $(<message)"
  return 1
}

# value FILE EXPRESSION prints a Python expression of j, the file's JSON.
value() { "$python" -c "import json, sys; j = json.load(open(sys.argv[1])); print($2)" "$1"; }

help_has_examples() {
  for command in info check bench tune fit warm report; do expect "  clblas $command" clblas "$command" --help; done
  expect --transposeA clBLAS-client --help
}

bad_command_lines() {
  refused 2 'Did you mean this? bench' clblas bnech
  refused 2 'unknown flag: --fast' clblas info --fast
  refused 2 'name a case' clblas bench
  refused 2 'sgemm:MxNxK' clblas bench table sgemm:1x2
  refused 2 'no case matches' clblas bench table --run cholesky
  refused 2 'no case matches' clblas check --run cholesky
  refused 2 'cublas, clblast or openblas' clblas bench saxpy:8 --peer mkl
  refused 2 'takes a real number' clblas bench sgemm:8:alpha=2i
  refused 2 'is not one of band, batch' clblas bench survey --family cholesky
  refused 2 'must be above 0' clblas bench saxpy:8 --batch-time 0
  refused 2 '--beside: open absent.json' clblas bench saxpy:8 --beside absent.json
  refused 2 'it is negative' clblas bench saxpy:8 --settle -1s
  refused 2 'must be above 0' clblas bench stalls --largest 0
  refused 2 'only peer here' clblas bench overhead --peer cublas
  refused 2 'not default or strict' clblas bench saxpy:8 --math fast
  refused 2 'letters s, d, c, z and h' clblas tune --precision sxd
  refused 2 'letters s, d, c, z and h' clblas warm --precision sxd
  CLBLAS_CACHE_PATH=off refused 1 'the disk cache is off' clblas warm
  refused 2 'must be one of 0, 1, 2' clBLAS-client --transposeA 3
  refused 2 'no routine "gesvd"' clBLAS-client -f gesvd
  refused 2 'no hemm in precision s' clBLAS-client -f hemm
  refused 2 'lda is 4, but must be at least 128' clBLAS-client --lda 4
  refused 2 'invalid argument "-1"' clBLAS-client -m -1
}

absent_things() {
  refused 3 'no OpenCL device matches "abacus"' clblas bench saxpy:8 --device abacus
  refused 3 'cannot load the library' clblas info --library ./absent.so
  refused 3 '--peer cublas=PATH' clblas bench saxpy:8 --peer cublas=./absent.so
  refused 3 'not a build of this library' clblas bench saxpy:8 --peer clblas=libm.so.6
  mkdir no-drivers
  OCL_ICD_VENDORS=$scratch/no-drivers refused 3 'pocl-opencl-icd' clblas info
  OCL_ICD_VENDORS=$scratch/no-drivers refused 3 'no OpenCL device' clBLAS-client --gpu
}

info() {
  expect "clBLAS $version (" clblas --version
  expect 'Device 0: ' clblas info
  CLBLAS_CACHE_PATH=' OFF ' expect 'Cache    off' clblas info
  CLBLAS_WORKSPACE_MB=1G expect 'at most 1024 MiB' clblas info
  CLBLAS_LOG=loud expect 'Setting  CLBLAS_LOG = "loud" is ignored' clblas info
  CLBLAS_SHAPE=gpu clblas info --json >info.json
  expect '2.12.0 gpu False' value info.json 'j["library"]["version"], j["devices"][0]["shape"], j["devices"][0]["profile"]["inUse"]'
}

numerical_check() {
  clblas check --run saxpy --json >check.json
  expect 'True 0' value check.json 'j["passed"] > 0, j["failed"]'
}

bug_report() {
  local brief=(--run '^saxpy' --bench saxpy:8)
  CLBLAS_MATH=strict PASSWORD=abacus expect 'Wrote clblas-report.txt' clblas report "${brief[@]}"
  for part in '"Driver": "' CLBLAS_MATH=strict 'Family  ' ' passed, 0 failed' 'GB/s'; do expect "$part" cat clblas-report.txt; done
  grep abacus clblas-report.txt && return 1
  refused 1 'file exists' clblas report "${brief[@]}"
  refused 2 'no case matches' clblas report --run abacus --output absent.txt
  refused 2 '--bench: ' clblas report --bench abacus --output absent.txt
  [[ ! -e absent.txt ]]

  # A library that is killed as it loads stands for a driver that crashes.
  printf '#include <signal.h>\n__attribute__((constructor)) static void crash(void) { raise(SIGKILL); }' >crash.c
  compile -shared -fPIC -o crash.so crash.c
  clblas report "${brief[@]}" --library ./crash.so --output crash.txt --json >summary.json && return 1
  expect "['info', 'check', 'bench']" value summary.json 'j["failed"]'
  expect 'FAILED: signal: killed' cat crash.txt
}

kernels_are_listed() {
  clblas check --run '^saxpy/' --no-fallback --json >check.json
  expect "['elementwise']" value check.json 'list(j["kernels"])'
  expect 'variants: elementwise (' conformance --level quick --run '^Saxpy/' --no-fallback
  clblas bench saxpy:8 sdot:8 saxpy:9 "${quickly[@]}" --no-fallback --json >run.json
  [[ $(grep -o '"kernels":\["[a-z]*' run.json | cut -d'"' -f4 | xargs) == 'elementwise reduce elementwise' ]]
  expect 'variants: elementwise (1), reduce (' clblas bench --from run.json
}

# The layer makes the device play an H100, whose vendor kernels PoCL cannot build.
a_broken_vendor_kernel() {
  compile -Wno-unused-parameter -shared -fPIC -o layer.so "$root/tests/faults/device_layer.c"
  export OPENCL_LAYERS=$scratch/layer.so PLAY=h100 CLBLAS_CACHE_PATH=off
  for command in "clblas bench dgemm:256 ${quickly[*]}" 'clblas check --run ^Dgemm/' 'conformance --level quick --run ^Dgemm/'; do
    read -ra words <<<"$command"
    "${words[@]}" >/dev/null
    "${words[@]}" --no-fallback >output 2>&1 && echo "$command passed without fallback" && return 1
    expect 'building the kernel' cat output
  done
}

bench_reports() {
  clblas bench 'saxpy:{100,1000}' "${quickly[@]}" --check --math default,strict --peer openblas=libblas.so.3 --json >run.json
  expect 'strict is' clblas bench --from run.json --plot plot.svg --markdown table.md
  grep -q '^| saxpy:1000 |' table.md
  [[ $(grep -c '<polyline' plot.svg) == 3 ]]
}

# The peer is a copy, since a second load of one file would be the same library.
another_build() {
  cp "$BUILD_DIR/lib/libclBLAS.so" other.so
  expect '× baseline' clblas bench 'saxpy:{100,1000}' "${quickly[@]}" --check --peer clblas=./other.so
  clblas bench overhead --peer clblas=./other.so --json >overhead.json
  expect True value overhead.json 'all(j[way]["enqueueSeconds"] > 0 for way in ("library", "bare", "baseline"))'
}

pooled_surveys() {
  for seed in 1 2; do
    clblas bench survey --seed "$seed" --run '^s(axpy|scal):.{6}$' "${quickly[@]}" --peer openblas=libblas.so.3 --json >"survey$seed.json"
  done
  expect 'Seeds of the survey: 1 2' clblas bench --from survey{1,2}.json --plot plot.svg
  [[ $(grep -c '<title>s' plot.svg) == $(cat survey{1,2}.json | grep -c '^{"case"') ]]
}

a_family_beside_saved_times() {
  [[ $(clblas bench {h,s}gemm:8 hgemm:8:batch=2 sgemv:8 zhemv:8 --family hgemm,symv --list | xargs) == 'hgemm:8 zhemv:8' ]]
  clblas bench 'saxpy:{100,1000}' "${quickly[@]}" --peer openblas=libblas.so.3 --json >saved.json
  expect '× saved OpenBLAS (geometric mean of 2 cases)' clblas bench 'saxpy:{10,100,1000}' "${quickly[@]}" --beside saved.json
}

a_failed_case_is_not_the_last() {
  refused 1 '1 of 2 cases failed' clblas bench sgemm:2^20 saxpy:8 "${quickly[@]}" --markdown table.md
  grep -q '^| saxpy:8 | [0-9]' table.md
}

stalls() {
  clblas bench stalls --calls 3 --largest 40 --json >stalls.json
  expect 'after clblas warm True' value stalls.json 'j["runs"][1]["caches"], j["warmSeconds"] > 0'
  expect 'cold True' value stalls.json 'j["runs"][0]["caches"], j["runs"][0]["seconds"] >= j["runs"][0]["longestSeconds"] > 0'
}

old_client() {
  clBLAS-client --cpu >gemm.txt
  grep -Eq '^BLAS kernel execution time < ns >: [0-9]+$' gemm.txt
  grep -Eq '^BLAS kernel execution Gflops < 2\.0\*M\*N\*K/time >: [0-9.]+$' gemm.txt
  expect 'Gflops < 2.0*M*N/time >' clBLAS-client --cpu -f gemv
  for memory in default alloc_host_ptr use_host_ptr copy_host_ptr; do
    expect 'round trip' clBLAS-client -c -p 1 --roundtrip roundtrip --memalloc "$memory" --useimages
  done
  CLBLAS_LOG=debug clBLAS-client -c -v 1 -p 1 --apiCallCount 1 --numQueues 2 -o 0 -m 30 -n 20 --sizek 10 --transposeB 1 \
    --lda 41 --ldb 42 --ldc 43 --offA 1 --offBX 2 --offCY 3 --alpha 0.5 --beta 2 >result.txt 2>calls.txt
  grep -q 'The result is correct' result.txt
  grep -Eq 'order=0 transA=0 transB=1 M=30 N=20 K=10 .*offA=1 lda=41 .*offB=2 ldb=42 .*offC=3 ldc=43' calls.txt
}

# The profile starts out damaged, and is tuned. A search may find nothing, so the profile that is then
# used is written here, with a K that shows in the log.
tuning() {
  export CLBLAS_SHAPE=cpu
  clblas info --json >info.json
  profile=$(value info.json 'next(d for d in j["devices"] if d["default"])["profile"]["path"]')
  mkdir profiles
  echo '{"version": 9}' >"$profile"
  expect 'is ignored: its format is version 9' clblas info
  CLBLAS_LOG=error expect 'is ignored' clblas bench saxpy:8 "${quickly[@]}"
  CLBLAS_PROFILE_PATH=info.json refused 1 'cannot save' clblas tune

  clblas tune --precision s --time 3s --json >tune.json
  expect True value tune.json '("profile" in j) == j["results"][0]["faster"] and j["results"][0]["rateBefore"] > 0'
  grep -q '"version": 9' "$profile"*
  value tune.json 'json.dumps({"version": 1, "device": j["device"], "gemm": {"s": j["results"][0]["tiling"] | {"k": 48}}}, indent=2)' |
    sed 's/$/\r/' >"$profile"
  CLBLAS_LOG=debug expect 'TILE_K=48' clblas bench sgemm:50 "${quickly[@]}" --check
}

# Double complex has the fewest tiles to build. Its plans must agree in their results, or the command fails.
fitting() {
  export CLBLAS_CACHE_PATH=off CLBLAS_SHAPE=gpu
  CLBLAS_SHAPE=cpu refused 1 'no costs to fit' clblas fit zgemm:8
  refused 1 'no gemm or symm to fit to' clblas fit saxpy:8
  clblas fit --precision z zgemm:40x24x16 --save times.json --json >fit.json
  expect '1 40 True' value times.json 'len(j["products"]), j["products"][0]["shape"]["M"], len(j["products"][0]["times"]) > 1'
  expect "Launch: $(value fit.json '"%.4g" % j["costs"]["Launch"]')," clblas fit --from times.json
  expect 's gemm_direct' grep '} // not timed$' <(clblas fit --from times.json)
  value times.json 'json.dumps(j | {"wrong": ["abacus"]})' >wrong.json
  refused 1 'wrong results, the first of them abacus' clblas fit --from wrong.json
  refused 1 'was not written by clblas fit' clblas fit --from "$root/go.mod"
}

check "help" help_has_examples
check "bad command lines" bad_command_lines
check "absent devices and libraries" absent_things
check "info" info
check "check" numerical_check
check "report" bug_report
check "without fallback: the kernels are listed" kernels_are_listed
check "without fallback: a broken vendor kernel fails" a_broken_vendor_kernel
check "bench: JSON, Markdown and plot" bench_reports
check "bench: surveys of two seeds, pooled" pooled_surveys
check "bench: a family, and saved times as peers" a_family_beside_saved_times
check "bench: another build as a peer" another_build
check "bench: a failed case" a_failed_case_is_not_the_last
check "bench: CLBlast" expect '× CLBlast' clblas bench saxpy:100 "${quickly[@]}" --check --peer clblast
check "bench: LAPACK" expect 'geometric mean of 9 cases' clblas bench 's{potrf,potrs,getrf,getrs,geqrf,ormqr,orgqr}:40' \
  sgels:50x40x3 sormqr:9x40x30:T:side=right "${quickly[@]}" --check --peer openblas=liblapack.so.3
check "bench overhead" expect 'bare launch' clblas bench overhead
check "bench startup" expect warm clblas bench startup saxpy:8
check "bench stalls" stalls
check "clBLAS-client" old_client
check "tune" tuning
check "fit" fitting
conclude
