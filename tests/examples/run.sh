#!/usr/bin/env bash
# Runs every example, and each block of C in the README and the docs, against the built library.
source "$(dirname "$0")/../../scripts/common.sh"
enter_scratch
export LD_LIBRARY_PATH=$BUILD_DIR/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
examples=$root/examples
product="C = [58 64; 139 154]"

# c_program SOURCE TEXT ARGUMENT...
c_program() {
  compile -o program "$1" "${link_flags[@]}"
  expect "$2" ./program "${@:3}"
}

# c_blocks PAGE prints the line on which each block of C starts, and leaves the block in LINE.c.
c_blocks() {
  awk '/^ *```/ { file = $1 == "```c" ? NR ".c" : ""; if (file) print NR; next } file { print >file }' "$1"
}

# c_block FILE TEXT runs a whole program as it is, and a fragment inside fragment.c.
c_block() {
  if grep -q 'int main' "$1"; then
    c_program "$1" "$2"
  else
    compile -I"$examples" -DFRAGMENT="\"$PWD/$1\"" -o program "$root/tests/examples/fragment.c" "${link_flags[@]}"
    expect "$2" ./program
  fi
}

readme_multiplies() { c_block "$(c_blocks "$root/README.md" | sed -n 1p).c" "$product"; }

# Debian's plain names may belong to an Open MPI that has no headers.
mpi=
if have mpicc.mpich; then mpi=.mpich; fi
mpi_program() {
  CC=mpicc$mpi compile -o program "$examples/mpi.c" "${link_flags[@]}"
  expect "Right on 2 ranks" timeout 120 "mpiexec$mpi" -n 2 ./program
}

check demo.c c_program "$examples/demo.c" "Zaxpy: right" 100
check gemm.c c_program "$examples/gemm.c" "$product"
check axpy.c c_program "$examples/axpy.c" "y = (18+1i, 18+9i)"
check cg.c c_program "$examples/cg.c" Solved
check solve.c c_program "$examples/solve.c" "x = (1, 2, 3); the line is 0.7 + 2.2 t"
with mpicc check mpi.c mpi_program
with pyopencl check with_ctypes.py expect right "$python" "$examples/with_ctypes.py"
with pyopencl with cffi check with_cffi.py expect right "$python" "$examples/with_cffi.py"
with julia check with_ccall.jl expect right julia --startup-file=no "$examples/with_ccall.jl"

check "the README's first block of C gives the product" readme_multiplies
for page in "$root"/README.md "$root"/docs/*.md; do
  for line in $(c_blocks "$page"); do
    check "${page#"$root"/}, line $line" c_block "$line.c" ""
  done
done
conclude
