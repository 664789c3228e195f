"""Sgemm, Cgemm and Zaxpy through cffi alone, on PyOpenCL's buffers.

The clblas package has a cdef text for the whole interface.
"""

import cffi
import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

ROW_MAJOR, NO_TRANS = 0, 0
QUEUES = "uint32_t, uintptr_t *, uint32_t, void *, void *"
MATRIX, VECTOR = "uintptr_t, size_t, size_t", "uintptr_t, size_t, int"
SHAPE = "int, int, int, size_t, size_t, size_t"

ffi = cffi.FFI()
ffi.cdef(f"""
    typedef struct {{ float re, im; }} float2;  // a complex scalar is passed as a plain struct
    typedef struct {{ double re, im; }} double2;
    int clblasSgemm({SHAPE}, float, {MATRIX}, {MATRIX}, float, {MATRIX}, {QUEUES});
    int clblasCgemm({SHAPE}, float2, {MATRIX}, {MATRIX}, float2, {MATRIX}, {QUEUES});
    int clblasZaxpy(size_t, double2, {VECTOR}, {VECTOR}, {QUEUES});
    const char *clblasLastError(void);
""")
lib = ffi.dlopen("libclBLAS.so.2")
queue = cl.CommandQueue(cl.create_some_context(interactive=False))


def call(name: str, *args: object) -> None:
    if getattr(lib, name)(*args, 1, [queue.int_ptr], 0, ffi.NULL, ffi.NULL):
        raise RuntimeError(ffi.string(lib.clblasLastError()))


a = np.array([[1, 2, 3], [4, 5, 6]])
for name, dtype, alpha, zero, factor in (
    ("clblasSgemm", np.float32, 2, 0, 2),
    ("clblasCgemm", np.complex64, (2, -3), (0, 0), 2 - 3j),
):
    A, B = (cl_array.to_device(queue, m.astype(dtype, order="C")) for m in (a, a.T))
    C = cl_array.empty(queue, (2, 2), dtype)
    call(name, ROW_MAJOR, NO_TRANS, NO_TRANS, 2, 2, 3,
         alpha, A.data.int_ptr, 0, 3, B.data.int_ptr, 0, 2, zero, C.data.int_ptr, 0, 2)
    assert np.array_equal(C.get(), factor * a @ a.T)

X, Y = (cl_array.to_device(queue, np.array(v)) for v in ([1 + 2j, 3 + 4j], [10, 10j]))
call("clblasZaxpy", 2, (2, -3), X.data.int_ptr, 0, 1, Y.data.int_ptr, 0, 1)
assert list(Y.get()) == [18 + 1j, 18 + 9j]

print("Sgemm, Cgemm and Zaxpy are right")
