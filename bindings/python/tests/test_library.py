"""Loading the library, its setting, and the C interface."""

import ctypes
import importlib.metadata
import os
import re
import subprocess
import sys

import cffi
import numpy as np
import pytest
from arrays import to_device

import clblas
from clblas._signature import precision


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


def test_the_package_has_the_librarys_version():
    parts = [ctypes.c_uint32() for _ in range(3)]
    assert clblas.library().clblasGetVersion(*parts) == clblas.raw.clblasSuccess
    assert ".".join(str(part.value) for part in parts) == importlib.metadata.version("clblas")


def test_math_mode():
    before = clblas.get_math_mode()
    for mode, value in ("strict", 1), ("default", 0):
        clblas.set_math_mode(mode)
        assert (clblas.get_math_mode(), clblas.library().clblasGetMathMode()) == (mode, value)
    with pytest.raises(ValueError, match="'default' or 'strict'"):
        clblas.set_math_mode("fast")
    clblas.set_math_mode(before)


def test_every_blas_function_belongs_to_a_routine():
    reached = set()
    for routine in *clblas.__all__, "scal_by_real", "gemmStridedBatched", "gemvStridedBatched":
        for code, letter in zip("efdFD", "HSDCZ"):
            try:
                dtype, function = precision(routine, (np.dtype(code),), False)
            except TypeError:
                continue
            assert dtype == code or (code, dtype) == ("e", "f")
            assert dtype != code or letter in function[6:8].upper()
            reached.add(function)
    pattern = re.compile(r"clblas(i.amax|[HSDCZ][a-z\d]+(StridedBatched)?)")
    helpers = "sum|axpby|geam|hadamard|dgmm|.convert|hgemm.*"
    raw_only = re.compile(f"clblas.({helpers}|(potr|getr).*|...qr|geqrf|gels|trsmStridedBatched)")
    blas = {f for f in clblas.raw.PROTOTYPES if pattern.fullmatch(f) and not raw_only.fullmatch(f)}
    assert blas - reached == {"clblasSetup"}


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
