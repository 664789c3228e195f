"""Solves a @ x = b by conjugate gradients, with the diagonal of a as the preconditioner.

The vectors and their dot products stay on the device. The host waits only to test for
convergence, every few steps.
"""

import clblas
import numpy as np
import pyopencl.array as cl_array
from pyopencl.array import Array

STEPS_PER_TEST = 4


def conjugate_gradients(
    a: Array, b: Array, inverse_diagonal: Array, tolerance: float
) -> tuple[Array, int]:
    """Returns x, and the number of steps that it took."""
    x, q, r = cl_array.zeros_like(b), cl_array.empty_like(b), clblas.copy(b)
    z = clblas.hadamard(inverse_diagonal, r)
    p, rz = clblas.copy(z), clblas.dot(r, z)
    goal = tolerance * float(clblas.nrm2(b))
    for step in range(1, len(b) + 1):
        clblas.symv(a, p, q)
        pq = clblas.dot(p, q)
        clblas.axpy(1, p, x, numerator=rz, denominator=pq)  # x += rz / pq * p
        clblas.axpy(-1, q, r, numerator=rz, denominator=pq)  # r -= rz / pq * q
        if step % STEPS_PER_TEST == 0 and float(clblas.nrm2(r)) <= goal:
            return x, step
        clblas.hadamard(inverse_diagonal, r, z)
        old_rz, rz = rz, clblas.dot(r, z)
        clblas.scal(1, p, numerator=rz, denominator=old_rz)  # p = rz / old_rz * p + z
        clblas.axpy(1, z, p)
    raise RuntimeError("the iteration did not converge")


def main() -> None:
    # A covariance matrix, of variables whose scales differ tenfold.
    n, rng = 500, np.random.default_rng(0)
    samples = rng.standard_normal((4 * n, n)) * np.geomspace(1, 10, n)
    a = np.cov(samples.T).astype(np.float32)
    b = rng.standard_normal(n, np.float32)

    queue = clblas.default_queue()
    A, B, D = (cl_array.to_device(queue, array) for array in (a, b, 1 / a.diagonal()))
    x, steps = conjugate_gradients(A, B, D, tolerance=1e-6)

    wanted = np.linalg.solve(a.astype(float), b)
    error = np.linalg.norm(x.get() - wanted) / np.linalg.norm(wanted)
    print(f"After {steps} steps, x differs from NumPy's by {error:.1e}.")
    if not error < 1e-5:
        raise SystemExit("Wrong")
    print("Right")


if __name__ == "__main__":
    main()
