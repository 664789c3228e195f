#!/usr/bin/env bash
# Installs the package both ways, into environments outside the checkout, and tests what was installed.
# Arguments go to pytest: --long takes every precision, and more random cases.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../../scripts/common.sh"
source "$here/../snippets.sh"
for module in build.env cffi pip pyopencl pytest scipy setuptools venv wheel; do
  "$python" -c "import importlib.util as u; exit(not u.find_spec('$module'))" 2>/dev/null ||
    skip "$python has no $module"
done
have git || skip "git is needed"
enter_scratch

# The package must find its own copy of the library.
unset CLBLAS_LIBRARY LD_LIBRARY_PATH PYTHONPATH
export PYTHONDONTWRITEBYTECODE=1 CLBLAS_CACHE_PATH=off

# install_into ENVIRONMENT REQUIREMENT, where NumPy and PyOpenCL are the system's.
install_into() {
  "$python" -m venv --system-site-packages --without-pip "$1"
  "$1/bin/python" -m pip install --quiet --no-index --no-build-isolation --no-cache-dir "$2"
  expect "$scratch/$1/ [[19.0, 22.0], [43.0, 50.0]]" "$1/bin/python" -c '
import clblas, numpy
a, b = numpy.float32([[[1, 2], [3, 4]], [[5, 6], [7, 8]]])
print(clblas.library_path().split("lib/python")[0], clblas.gemm(a, b).tolist())'
}

install_wheel() {
  "$python" -m build --wheel --no-isolation --outdir . "$here"
  install_into wheel clblas-"$version"-py3-none-manylinux_*.whl
}

# The tag promises that the library needs nothing but glibc, and which version of that.
is_manylinux() {
  local library=(wheel/lib/python*/site-packages/clblas/libclBLAS.so.2) glibc
  glibc=$(readelf -V "${library[0]}" | grep -o 'GLIBC_2\.[0-9]*' | sort -V | tail -1)
  ls clblas-*-manylinux_2_"${glibc#*.}"_"$(uname -m)".whl
  ! readelf -d "${library[0]}" | grep NEEDED | grep -Ev '\[(lib(c|m|dl|pthread|resolv|rt)\.so|ld-linux)'
}

check "the wheel" install_wheel
check "the wheel's tag" is_manylinux
check "the git URL" install_into git "git+file://$root#subdirectory=bindings/python"
for page in docs/python.md README.md; do
  check "$page" run_snippets "$root/$page" python wheel/bin/python
done
for example in conjugate_gradients gaussian_process least_squares; do
  check $example.py expect Right wheel/bin/python "$root/examples/python/$example.py"
done
check benchmark.py expect "solve, n columns, float32" \
  wheel/bin/python "$root/examples/python/benchmark.py" --order 40 --turns 1 --dtypes float32
wheel/bin/python -m pytest -q -p no:cacheprovider "$here/tests" "$@" || failures=$((failures + 1))
conclude
