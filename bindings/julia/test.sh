#!/usr/bin/env bash
# Adds the package to an environment outside the checkout, and runs its tests, examples and documentation.
# With --long, the tests try every expression in every type.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
source "$here/../snippets.sh"
have julia || skip "Julia is needed"
enter_scratch

# The package needs no registry, and an empty one keeps Pkg from fetching General.
mkdir -p depot/registries/Empty
printf 'name = "Empty"\nuuid = "e2f2b1a6-6a55-4c0e-9d0b-0d6c3b7f5a11"\n[packages]\n' >depot/registries/Empty/Registry.toml
export JULIA_DEPOT_PATH=$scratch/depot: JULIA_PKG_OFFLINE=true JULIA_PROJECT=$scratch/environment
export CLBLAS_LIBRARY=$BUILD_DIR/lib/libclBLAS.so CLBLAS_CACHE_PATH=off
# Compiling would be most of the time here. Only the README's arrays are too large to interpret.
julia=(julia --startup-file=no -O0)
interpreter=("${julia[@]}" --compile=min)

check Pkg.develop "${julia[@]}" -e 'using Pkg; Pkg.develop(path=ARGS[1])' "$here"
check docs/julia.md run_snippets "$root/docs/julia.md" julia "${interpreter[@]}"
check README.md run_snippets "$root/README.md" julia "${julia[@]}"
check examples/julia "${interpreter[@]}" -e 'foreach(file -> Base.include(Module(), file), ARGS)' \
  "$root"/examples/julia/*.jl
"${julia[@]}" -e 'using Pkg; Pkg.test("CLBLAS"; julia_args=String.(split(popfirst!(ARGS))), test_args=ARGS)' -- \
  "-O0 --compile=min --threads=4 --check-bounds=auto" "$@" || failures=$((failures + 1))
conclude
