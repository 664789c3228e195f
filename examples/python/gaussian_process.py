"""Regression by a Gaussian process: the posterior mean and variance, and the log likelihood.

The covariances, their Cholesky factor and the predictions are all made on the device.
"""

import clblas
import numpy as np
import pyopencl.array as cl_array
from clblas import linalg
from pyopencl import clmath
from pyopencl.array import Array

NOISE = 0.1  # the variance of an observation


def covariance(x: Array, y: Array) -> Array:
    """exp(-|x[i] - y[j]|² / 2), where the exponent is x[i]·y[j] - |x[i]|² / 2 - |y[j]|² / 2."""
    x_squared, y_squared = (linalg.norm(points, axis=1) ** 2 for points in (x, y))
    exponent = clblas.matmul(x, y.T)
    clblas.ger(x_squared, np.ones(len(y), y.dtype), exponent, alpha=-0.5)
    clblas.ger(np.ones(len(x), x.dtype), y_squared, exponent, alpha=-0.5)
    return clmath.exp(exponent)


def predict(x: Array, y: Array, targets: Array) -> tuple[Array, Array, float]:
    """The mean and the variance at the targets, and the log likelihood of the values y at x."""
    n = len(x)
    k = covariance(x, x)
    clblas.axpy(NOISE, np.ones(n, k.dtype), diagonal(k))
    factor = linalg.cholesky(k)
    weights = linalg.cho_solve((factor, True), y)

    cross = covariance(x, targets)
    mean = clblas.matmul(weights, cross)
    variance = 1 - linalg.norm(linalg.solve_triangular(factor, cross, lower=True), axis=0) ** 2

    log_determinant = 2 * float(clblas.sum(clmath.log(clblas.copy(diagonal(factor)))))
    likelihood = -(float(clblas.dot(y, weights)) + log_determinant + n * np.log(2 * np.pi)) / 2
    return mean, variance, likelihood


def diagonal(a: Array) -> Array:
    """A view of the diagonal of a square matrix in C order."""
    return a.reshape(a.size)[:: len(a) + 1]


def predict_on_host(x: np.ndarray, y: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, ...]:
    """The same by NumPy, in double precision."""
    x, y, targets = (array.astype(float) for array in (x, y, targets))
    k, cross = (np.exp(-((x[:, None] - z) ** 2).sum(-1) / 2) for z in (x, targets))
    k += NOISE * np.eye(len(x))
    weights = np.linalg.solve(k, y)
    variance = 1 - (cross * np.linalg.solve(k, cross)).sum(0)
    likelihood = -(y @ weights + np.linalg.slogdet(2 * np.pi * k)[1]) / 2
    return weights @ cross, variance, likelihood


def main() -> None:
    rng = np.random.default_rng(0)
    x, targets = (rng.uniform(-3, 3, (n, 2)).astype(np.float32) for n in (400, 50))
    y = np.sin(x[:, 0]) * np.cos(x[:, 1]) + NOISE**0.5 * rng.standard_normal(len(x), np.float32)

    queue = clblas.default_queue()
    mean, variance, likelihood = predict(*(cl_array.to_device(queue, a) for a in (x, y, targets)))
    print(f"The log likelihood is {likelihood:.2f}.")

    found, wanted = (mean.get(), variance.get(), likelihood), predict_on_host(x, y, targets)
    if not all(np.allclose(f, w, rtol=1e-4, atol=1e-4) for f, w in zip(found, wanted)):
        raise SystemExit("Wrong")
    print("Right")


if __name__ == "__main__":
    main()
