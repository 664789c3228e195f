#!/usr/bin/env bash
# Runs the named suites, or all but the slow ones, for which the one word "slow" stands. A check that
# lacks a tool is left out, which is a failure when CI is set.
source "$(dirname "$0")/common.sh"
cd "$root"

declare -A runners=([go]=go_tests [conformance]=$BUILD_DIR/bin/conformance)
# The longest go first, so that no core is idle at the end.
slow=(sweeps faults load oclgrind second-compiler assembler install cli preload)
suites=(go conformance julia windows)
shopt -s nullglob
for runner in ctest/run.s[h] bindings/*/test.sh tests/*/run.sh; do
  suite=$(basename "$(dirname "$runner")")
  runners[$suite]=$root/$runner
  [[ " ${slow[*]} ${suites[*]} " == *" $suite "* ]] || suites+=("$suite")
done
[[ $* != slow ]] || set -- "${slow[@]}"
for suite; do
  [[ -v runners[$suite] ]] || die "no suite '$suite'; there are: ${suites[*]} ${slow[*]}"
done
(($# == 0)) || suites=("$@")

# Only go test's verbose output tells of a skip.
go_tests() {
  local log=$BUILD_DIR/obj/go-test.log
  if ! go test -v -timeout 30m ./... >"$log" 2>&1; then
    grep -Ev '^\s*(=== |--- PASS)|\[rapid\] OK' "$log"
    return 1
  fi
  grep '^ok' "$log"
  grep -q -e '--- SKIP' "$log" || return 0
  awk '/--- SKIP/ { print $3 ", for this reason: " reason } { reason = $0; sub(/^[^ ]* *[^ ]*: /, "", reason) }' "$log" |
    while read -r line; do leave_out "$line"; done
  return $skipped_part
}

# remedy TEXT says how to get what some checks lack.
remedy() {
  case ${1,,} in
    *julia*) echo "put Julia on the path, from julialang.org or with: micromamba install -c conda-forge julia" ;;
    *wine* | *mingw* | *windows*) echo "install Wine and MinGW; on Debian: scripts/packages.sh ci" ;;
    *second_opencl*) echo "micromamba create -p DIR -c conda-forge intel-opencl-rt; export SECOND_OPENCL=DIR/etc/OpenCL/vendors" ;;
    *scalapack*) echo "install ScaLAPACK for MPICH; on Debian, where it also brings Open MPI: scripts/packages.sh ci" ;;
    *ptxas*) echo "put ptxas on the path, from the CUDA toolkit or with: micromamba install -c conda-forge cuda-nvcc-tools" ;;
    *namespaces*) echo "run on a system that allows: unshare --map-root-user --mount" ;;
    *) echo "install it; on Debian: scripts/packages.sh test" ;;
  esac
}

scripts/packages.sh test
./build.sh

export CLBLAS_LIBRARY=$BUILD_DIR/lib/libclBLAS.so
# The suites share PoCL's own cache. Ours would have it compile each kernel twice, so only its own tests turn it on.
export CLBLAS_CACHE_PATH=off POCL_CACHE_DIR=$BUILD_DIR/cache/pocl CLBLAS_PROFILE_PATH=$BUILD_DIR/cache/profiles

notes=$BUILD_DIR/obj/left-out records=$BUILD_DIR/obj/suites
rm -rf "$notes" "$records"
mkdir -p "$notes" "$records"

# run_suite NAME records the suite's status, and prints all its output when it has ended.
run_suite() {
  local started=$SECONDS status=0 outcome
  trap - INT QUIT # A job in the background would ignore them.
  LEFT_OUT=$notes/$1 "${runners[$1]}" </dev/null >"$records/$1.log" 2>&1 || status=$?
  echo $status >"$records/$1.status"
  case $status in
    0) outcome=passed ;;
    "$skipped_part") outcome="passed, with some checks left out" ;;
    "$skipped_whole") outcome=skipped ;;
    *) outcome=FAILED ;;
  esac
  printf '== %s\n%s\n== %s: %s (%d s)\n' "$1" "$(<"$records/$1.log")" "$1" "$outcome" $((SECONDS - started))
}

# Most suites spend their time in a compiler that uses one core, so several run at once.
lanes=$(($(nproc) < 4 ? $(nproc) : 4))
echo "Running the suites, $lanes at a time: ${suites[*]}"
for suite in "${suites[@]}"; do
  (($(jobs -pr | wc -l) < lanes)) || wait -n
  run_suite "$suite" &
done
wait

passed=() partial=() failed=() skipped=()
for suite in "${suites[@]}"; do
  case $(<"$records/$suite.status") in
    0) passed+=("$suite") ;;
    "$skipped_part") passed+=("$suite") partial+=("$suite") ;;
    "$skipped_whole") skipped+=("$suite") ;;
    *) failed+=("$suite") ;;
  esac
done

echo
((${#failed[@]} == 0)) || echo "Failed: ${failed[*]}"
echo "${#passed[@]} passed${partial:+ (${#partial[@]} of them in part)}, ${#failed[@]} failed, ${#skipped[@]} skipped"
(($#)) || echo "To run the slow suites (${slow[*]}): ./build.sh test slow"
left_out=("$notes"/*)
if ((${#left_out[@]})); then
  echo "Left out${CI:+, which CI does not allow}:"
  for file in "${left_out[@]}"; do
    sort -u "$file" | while read -r line; do
      printf '  %s: %s\n    To run them: %s\n' "${file##*/}" "$line" "$(remedy "$line")"
    done
  done
  echo "On Debian with micromamba, .ci/run installs all of these and runs every check."
fi
[[ ${#failed[@]} == 0 && (${#left_out[@]} == 0 || -z ${CI:-}) ]]
