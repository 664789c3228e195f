"""Least squares in single precision, for a matrix whose condition number is 10⁴.

lstsq works by QR, and loses about four of float32's seven digits. The normal equations would
square the condition number, and lose them all.
"""

import clblas
import numpy as np
import pyopencl.array as cl_array

CONDITION = 1e4


def main() -> None:
    m, n, rng = 2000, 100, np.random.default_rng(0)
    u, v = (np.linalg.qr(rng.standard_normal(shape))[0] for shape in ((m, n), (n, n)))
    a = (u * np.geomspace(1, 1 / CONDITION, n) @ v).astype(np.float32)
    b = (a @ rng.standard_normal(n) + 1e-5 * rng.standard_normal(m)).astype(np.float32)

    queue = clblas.default_queue()
    A, B = cl_array.to_device(queue, a), cl_array.to_device(queue, b)
    x, residuals, _, _ = clblas.linalg.lstsq(A, B)

    wanted, wanted_residuals, _, _ = np.linalg.lstsq(a.astype(float), b.astype(float), rcond=None)
    error = np.linalg.norm(x.get() - wanted) / np.linalg.norm(wanted)
    print(f"x differs from NumPy's in double precision by {error:.1e}.")
    is_accurate = error < CONDITION * np.finfo(np.float32).eps
    if not (is_accurate and np.allclose(residuals.get(), wanted_residuals, rtol=1e-3, atol=0)):
        raise SystemExit("Wrong")
    print("Right")


if __name__ == "__main__":
    main()
