#!/usr/bin/env bash
# Runs every example, and each whole C program in the README, against the built library.
source "$(dirname "$0")/../../scripts/common.sh"
enter_scratch
export LD_LIBRARY_PATH=$BUILD_DIR/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
examples=$root/examples

# c_program SOURCE TEXT ARGUMENT...
c_program() {
  compile -o program "$1" "${link_flags[@]}"
  expect "$2" ./program "${@:3}"
}

mpi_program() {
  CC=mpicc compile -o program "$examples/mpi.c" "${link_flags[@]}"
  expect "Right on 2 ranks" timeout 120 mpiexec -n 2 ./program
}

check demo.c c_program "$examples/demo.c" "Zaxpy: right" 100
check gemm.c c_program "$examples/gemm.c" "C = [58 64; 139 154]"
check axpy.c c_program "$examples/axpy.c" "y = (18+1i, 18+9i)"
check cg.c c_program "$examples/cg.c" Solved
with mpicc && check mpi.c mpi_program
with pyopencl && check with_ctypes.py expect right "$python" "$examples/with_ctypes.py"
with pyopencl && with cffi && check with_cffi.py expect right "$python" "$examples/with_cffi.py"
with julia && check with_ccall.jl expect right julia --startup-file=no "$examples/with_ccall.jl"

awk '/^```/ { file = $0 == "```c" ? "line" NR ".c" : ""; next } file { print >file }' "$root/README.md"
for snippet in line*.c; do
  if grep -qs 'int main' "$snippet"; then
    check "README.md, $snippet" c_program "$snippet" ""
  fi
done
conclude
