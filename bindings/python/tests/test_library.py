"""Loading the library, its setting, and the C interface."""

import builtins
import ctypes
import importlib.metadata
import os
import re
import subprocess
import sys

import cffi
import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pytest
from arrays import to_device

import clblas
from clblas._signature import function_name, letter


def output_of(program, **environment):
    command = [sys.executable, "-c", f"import clblas; {program}"]
    env = os.environ | environment
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def test_the_library_loads_at_first_use():
    program = "print('imported'); clblas.get_math_mode()"
    output = output_of(program, CLBLAS_LIBRARY="/absent/libclBLAS.so")
    assert output.startswith("imported") and "OSError: cannot load libclBLAS (/absent" in output


def test_no_device(tmp_path):
    output = output_of("clblas.nrm2([1])", OCL_ICD_VENDORS=str(tmp_path))
    assert "no OpenCL device: install" in output


@pytest.mark.filterwarnings("error")
def test_a_build_log_raises_no_warning(queue, monkeypatch):
    """NVIDIA's log is never empty. A macro that is defined twice does the same elsewhere."""
    monkeypatch.setenv("PYOPENCL_BUILD_OPTIONS", "-DTWICE=1 -DTWICE=2")
    fresh = cl.CommandQueue(cl.Context([queue.device]))
    assert float(clblas.asum(cl_array.to_device(fresh, np.int16([1, -2])))) == 3


def test_the_package_has_the_librarys_version():
    parts = [ctypes.c_uint32() for _ in range(3)]
    assert clblas.library().clblasGetVersion(*parts) == clblas.raw.clblasSuccess
    version = ".".join(str(part.value) for part in parts)
    assert version == clblas.__version__ == importlib.metadata.version("clblas")


def test_importing_everything_hides_no_builtin():
    assert not {*clblas.__all__} & {*dir(builtins), "linalg"}


def test_math_mode():
    before = clblas.get_math_mode()
    for mode, value in ("strict", 1), ("default", 0):
        clblas.set_math_mode(mode)
        assert (clblas.get_math_mode(), clblas.library().clblasGetMathMode()) == (mode, value)
    with pytest.raises(ValueError, match="'default' or 'strict'"):
        clblas.set_math_mode("fast")
    clblas.set_math_mode(before)


def test_every_blas_function_belongs_to_a_routine():
    lapack = "potrf potrs getrf getrs geqrf ormqr orgqr gels"
    forms = "sum scal_by_real scalQuotient scalQuotient_by_real axpyQuotient hgemm"
    conversions = [f"{source}convert" for source in "hsdcz"]
    reached = set()
    for routine in *clblas.__all__, *lapack.split(), *forms.split(), *conversions:
        for dtype in map(np.dtype, "efdFD"):
            if function := function_name(routine, dtype):
                assert letter(dtype) in function[6:8].upper()
                reached.add(function)
    pattern = re.compile(r"clblas(i.am(ax|in)|[HSDCZ][a-z\d]+(Quotient)?)")
    assert {*filter(pattern.fullmatch, clblas.raw.PROTOTYPES)} - reached == {"clblasSetup"}


def test_cffi(queue):
    ffi = cffi.FFI()
    ffi.cdef(clblas.CDEF)
    lib = ffi.dlopen(clblas.library_path())
    assert all(hasattr(lib, name) for name in clblas.raw.PROTOTYPES)
    x = to_device(np.array([1 + 2j]))
    memory = ffi.cast("cl_mem", x.data.int_ptr)
    queues = [ffi.cast("cl_command_queue", queue.int_ptr)]
    assert lib.clblasZscal(1, [[2, -3]], memory, 0, 1, 1, queues, 0, ffi.NULL, ffi.NULL) == 0
    assert x.get()[0] == 8 + 1j
