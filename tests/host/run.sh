#!/usr/bin/env bash
# The library inside host processes that fork, handle signals, switch stacks and exit.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
enter_scratch
library=$BUILD_DIR/lib/libclBLAS.so
export CLBLAS_CACHE_PATH=off

cold() {
  local cache
  cache=$(mktemp -d -p "$scratch")
  POCL_CACHE_DIR=$cache "$@"
}

compile -o host "$here"/*.c -rdynamic -pthread -lOpenCL -ldl
for scenario in $(./host); do
  case $scenario in
    cold_*) check "$scenario" cold ./host "$library" "$scenario" ;;
    *) check "$scenario" ./host "$library" "$scenario" ;;
  esac
done
with pyopencl && check Python timeout 300 "$python" "$here/python_host.py" "$library"
with julia && check Julia timeout 300 julia --startup-file=no -t 4 "$here/julia_host.jl" "$library"
conclude
