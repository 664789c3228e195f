#!/usr/bin/env bash
# Runs the named suites, or all of them. A suite exits with 77 if it lacks a tool, which is a
# failure when CI is set.
source "$(dirname "$0")/common.sh"
cd "$root"

declare -A runners=([go]=go_tests [conformance]=$BUILD_DIR/bin/conformance)
suites=(go conformance)
shopt -s nullglob
for runner in ctest/run.s[h] tests/*/run.sh bindings/*/test.sh; do
  suites+=("$(basename "$(dirname "$runner")")")
  runners[${suites[-1]}]=$root/$runner
done
for suite; do
  [[ -v runners[$suite] ]] || die "no suite '$suite'; there are: ${suites[*]}"
done
(($# == 0)) || suites=("$@")

# Only go test's verbose output tells of a skip.
go_tests() {
  local log=$BUILD_DIR/obj/go-test.log
  if ! go test -v ./... >"$log" 2>&1; then
    grep -Ev '^\s*(=== |--- PASS)' "$log"
    return 1
  fi
  grep '^ok' "$log"
  if grep -B1 -e '--- SKIP' "$log"; then return 77; fi
}

scripts/packages.sh test
./build.sh

export CLBLAS_LIBRARY=$BUILD_DIR/lib/libclBLAS.so
export CLBLAS_CACHE_PATH=$BUILD_DIR/cache/programs CLBLAS_PROFILE_PATH=$BUILD_DIR/cache/profiles
export POCL_CACHE_DIR=$BUILD_DIR/cache/pocl

passed=() failed=() skipped=()
for suite in "${suites[@]}"; do
  echo "== $suite"
  started=$SECONDS status=0
  "${runners[$suite]}" </dev/null || status=$?
  case $status in
    0) passed+=("$suite") verdict=passed ;;
    77) skipped+=("$suite") verdict="skipped, in whole or in part" ;;
    *) failed+=("$suite") verdict=FAILED ;;
  esac
  echo "== $suite: $verdict ($((SECONDS - started)) s)"
done

((${#failed[@]} == 0)) || echo "Failed: ${failed[*]}"
((${#skipped[@]} == 0)) || echo "Skipped${CI:+, which CI does not allow}: ${skipped[*]}"
echo "${#passed[@]} passed, ${#failed[@]} failed, ${#skipped[@]} skipped"
[[ ${#failed[@]} == 0 && (${#skipped[@]} == 0 || -z ${CI:-}) ]]
