"""Sgemm, Cgemm and Zaxpy through ctypes alone, on PyOpenCL's buffers.

The clblas package does all of this for you; this shows what any FFI must do.
"""

import ctypes
from ctypes import c_double, c_float, c_size_t, c_void_p

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

ROW_MAJOR, NO_TRANS = 0, 0


class Float2(ctypes.Structure):
    """A complex scalar is passed as a plain struct."""

    _fields_ = (("re", c_float), ("im", c_float))


class Double2(ctypes.Structure):
    _fields_ = (("re", c_double), ("im", c_double))


lib = ctypes.CDLL("libclBLAS.so.2")
lib.clblasLastError.restype = ctypes.c_char_p
queue = cl.CommandQueue(cl.create_some_context(interactive=False))


def call(name: str, *args: object) -> None:
    if getattr(lib, name)(*args, 1, ctypes.byref(c_void_p(queue.int_ptr)), 0, None, None):
        raise RuntimeError(lib.clblasLastError().decode())


def operand(array: cl_array.Array) -> tuple[object, ...]:
    """The buffer, the offset, and the leading dimension or increment."""
    step = c_size_t(array.shape[1]) if array.ndim == 2 else 1
    return c_void_p(array.data.int_ptr), c_size_t(0), step


def gemm(name: str, alpha: object, a: np.ndarray, b: np.ndarray, zero: object) -> np.ndarray:
    (m, k), n = a.shape, b.shape[1]
    A, B = cl_array.to_device(queue, a), cl_array.to_device(queue, b)
    C = cl_array.empty(queue, (m, n), a.dtype)
    call(name, ROW_MAJOR, NO_TRANS, NO_TRANS, *map(c_size_t, (m, n, k)),
         alpha, *operand(A), *operand(B), zero, *operand(C))
    return C.get()


a, b = np.arange(6, dtype=np.float32).reshape(2, 3), np.arange(12, dtype=np.float32).reshape(3, 4)
assert np.array_equal(gemm("clblasSgemm", c_float(2), a, b, c_float(0)), 2 * a @ b)

p, q = (a + 1j).astype(np.complex64), (b - 2j).astype(np.complex64)
assert np.array_equal(gemm("clblasCgemm", Float2(2, -3), p, q, Float2(0, 0)), (2 - 3j) * p @ q)

x, y = np.array([1 + 2j, 3 + 4j]), np.array([10, 10j])
X, Y = cl_array.to_device(queue, x), cl_array.to_device(queue, y)
call("clblasZaxpy", c_size_t(2), Double2(2, -3), *operand(X), *operand(Y))
assert np.array_equal(Y.get(), (2 - 3j) * x + y)

print("Sgemm, Cgemm and Zaxpy are right")
