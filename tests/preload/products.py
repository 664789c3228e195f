"""NumPy and SciPy, which load their BLAS privately. The data are small integers, so the products are exact."""

import numpy as np
import scipy.linalg

random = np.random.default_rng(1)
for dtype in (np.float32, np.float64, np.complex64, np.complex128):
    a, b = (random.integers(-3, 4, shape).astype(dtype) for shape in ((50, 30), (30, 40)))
    if a.dtype.kind == "c":
        a, b = a + 1j * a[::-1], b - 1j
    assert np.array_equal(a @ b, np.einsum("ik,kj", a, b))
    assert np.array_equal(a @ a.T, np.einsum("ik,jk", a, a))
    assert np.array_equal(scipy.linalg.get_blas_funcs("gemm", (a,))(2, b, a, trans_a=2, trans_b=1), 2 * np.einsum("ki,jk", b.conj(), a))
