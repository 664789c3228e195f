#!/usr/bin/env bash
# The library inside host processes that fork, handle signals, switch stacks and exit.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
enter_scratch
library=$BUILD_DIR/lib/libclBLAS.so
export CLBLAS_CACHE_PATH=off

# Each scenario has a folder of its own. One whose name begins with cold also has an empty driver cache.
play() {
  mkdir "$1" && cd "$1"
  [[ $1 != cold_* ]] || export POCL_CACHE_DIR=$PWD/pocl
  ../host "$library" "$1"
}

compile -o host "$here"/*.c -rdynamic -pthread -lOpenCL -ldl -lm
for scenario in $(./host); do
  check "$scenario" play "$scenario"
done
with pyopencl check Python timeout 300 "$python" "$here/python_host.py" "$library"
with julia check Julia timeout 300 julia --startup-file=no -t 4 "$here/julia_host.jl" "$library"
conclude
