#!/usr/bin/env bash
# The library under many threads, calls, contexts and processes. usage: run.sh [--long]
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../faults/common.sh"
link_tests "$here"/*_test.c

# The race detector's shadow memory does not reach a shared object, so the library is linked in.
without_races() {
  build_library -race -buildmode=c-archive -o "$scratch/race.a"
  # The library's wrappers are applied to it alone, since the test creates threads too.
  ld -r --wrap={pthread_getattr_np,pthread_create,x_cgo_sys_thread_create} --whole-archive race.a -o race.obj
  compile -no-pie -o tests-race "$here/threads_test.c" ./*.o "$scratch/fault_layer.so" race.obj -pthread -lOpenCL -llapacke -lblas -lm
  GORACE=halt_on_error=1 timeout 3600 ./tests-race "${form[@]}"
}

# entries and drafts count the cache's finished and unfinished files.
entries() { find "$CLBLAS_CACHE_PATH" -name '*.clblas' | wc -l; }
drafts() { find "$CLBLAS_CACHE_PATH" -name '*.draft*' | wc -l; }

# ends_with STATUSES TEST
ends_with() {
  local status=0
  run_tests "$2" || status=$?
  [[ $status =~ ^($1)$ ]] || { echo "$2 ended with $status, and not $1" && false; }
}

# A process that is killed at the first change to the folder, by anyone, dies at some moment of its own work.
shared_cache() {
  local killed=137 pids
  export CLBLAS_CACHE_PATH=$scratch/shared
  for ((round = 0; round < (${#form[@]} ? 10 : 1); round++)); do
    rm -rf shared && mkdir shared
    ends_with "$killed" process_that_dies_creating_a_file
    ends_with "$killed" process_that_dies_writing_a_file
    [[ $(entries) == 0 && $(drafts) == 2 ]]

    pids=()
    for victim in creating creating writing; do
      ends_with "0|$killed" "process_that_dies_$victim" &
      pids+=($!)
    done
    for _ in 1 2 3 4 5; do
      run_tests process_with_any_cache &
      pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid"; done
    run_tests process_that_compiles_nothing
  done

  truncate -s -100 shared/*.clblas
  run_tests process_that_compiles_all
  run_tests process_that_compiles_nothing
}

# warming SHAPE
warming() {
  export CLBLAS_SHAPE=$1 CLBLAS_CACHE_PATH=$scratch/warm-$1
  CLBLAS_CACHE_PATH=off run_tests process_that_warms_itself
  ((${#form[@]})) || [[ $1 == cpu ]] || return 0 # PoCL takes minutes to make binaries of the GPU shape.
  "$BUILD_DIR/bin/clblas" warm --device 0 --precision "$( ((${#form[@]})) && echo sdczh || echo s)"
  run_tests process_after_clblas_warm
}

# on_own_disk OPTIONS TEST runs a test with the cache on a small disk that only it can see, and which
# must be empty afterwards. Permissions would not do, as they do not stop root.
on_own_disk() {
  mkdir -p disk
  # shellcheck disable=SC2016
  CLBLAS_CACHE_PATH=$scratch/disk unshare --map-root-user --mount \
    sh -ec 'mount -t tmpfs -o "$0" none disk; timeout 600 ./tests "$1"; [ -z "$(ls disk)" ]' "$@"
}

check "threads, calls and contexts" run_tests
check "the race detector" without_races
check "eight processes and one cache" shared_cache
for shape in cpu gpu; do
  check "nothing is left to compile after warming, $shape shape" warming $shape
done
if unshare --map-root-user --mount true 2>/dev/null || without "user namespaces"; then
  check "a read-only cache folder" on_own_disk ro process_that_compiles_all
  check "a full cache folder" on_own_disk size=4k process_that_compiles_all
fi
conclude
