"""Operands that are random views of one array, and often overlap, against NumPy on a copy of it."""

import numpy as np
import pytest
from arrays import fetch, integers, to_device

import clblas

SIDE = 6


def solved(a, b):
    return np.linalg.solve(np.triu(a, 1) + np.eye(len(a)), b).round()


# The axes of the operands, of which the last is the output; the call; and the output's new value.
CASES = {
    "copy": ("mn mn", clblas.copy, lambda x, y: x),
    "axpy": ("n n", lambda x, y: clblas.axpy(2, x, y), lambda x, y: 2 * x + y),
    "axpy of matrices": ("mn mn", lambda x, y: clblas.axpy(2, x, y), lambda x, y: 2 * x + y),
    "axpy by an element": (" n n", clblas.axpy, lambda alpha, x, y: alpha * x + y),
    "scal by an element": (" mn", clblas.scal, lambda alpha, x: alpha * x),
    "axpby": ("n n", lambda x, y: clblas.axpby(2, x, 3, y), lambda x, y: 2 * x + 3 * y),
    "hadamard": ("mn mn mn", clblas.hadamard, lambda a, b, c: a * b),
    "hadamard of vectors": ("n n n", clblas.hadamard, lambda a, b, c: a * b),
    "geam": ("mn nm mn", lambda *abc: clblas.geam(*abc, trans_b="T"), lambda a, b, c: a + b.T),
    "dgmm": ("mn m mn", clblas.dgmm, lambda a, x, c: x[:, None] * a),
    "gemv": ("mn n m", lambda *axy: clblas.gemv(*axy, beta=2), lambda a, x, y: a @ x + 2 * y),
    "ger": ("m n mn", clblas.ger, lambda x, y, a: a + np.outer(x, y)),
    "trmv": ("nn n", clblas.trmv, lambda a, x: np.triu(a) @ x),
    "matmul": ("mk kn mn", clblas.matmul, lambda a, b, c: a @ b),
    "gemm": ("mk kn mn", lambda *abc: clblas.gemm(*abc, beta=2), lambda a, b, c: a @ b + 2 * c),
    "symm": ("mm mn mn", clblas.symm, lambda a, b, c: (np.triu(a) + np.triu(a, 1).T) @ b),
    "syrk": ("nk nn", clblas.syrk, lambda a, c: np.triu(a @ a.T) + np.tril(c, -1)),
    "trsm": ("mm mn", lambda a, b: clblas.trsm(a, b, unit_diagonal=True), solved),
}


def random_view(rng, shape):
    """A function that takes a view of that shape from a square array."""
    index = []
    for n in shape:
        step = int(rng.choice([1, 1, 1, 2, -1]))
        first = int(rng.integers(1, SIDE - (n - 1) * abs(step)))
        last = first + (n - 1) * abs(step)
        index.append(slice(first, last + 1, step) if step > 0 else slice(last, first - 1, step))
    index += map(int, rng.integers(SIDE, size=2 - len(shape)))
    is_transposed = rng.random() < 0.3
    return lambda whole: (whole.T if is_transposed else whole)[(*index, ...)]


@pytest.mark.parametrize("place", [to_device, np.copy])
@pytest.mark.parametrize("name", CASES)
def test_inputs_are_read_as_they_were(name, place, precision, rng, rounds):
    signature, call, model = CASES[name]
    for _ in range(15 * rounds):
        sizes = dict(zip("mnk", rng.integers(1, 4, 3)))
        shapes = [[sizes[axis] for axis in axes] for axes in signature.split(" ")]
        views = [random_view(rng, shape) for shape in shapes]
        for i, shape in enumerate(shapes):
            if shape == shapes[-1] and rng.random() < 0.3:
                views[i] = views[-1]
        wanted = integers(rng, (SIDE, SIDE), precision)
        whole = place(wanted)
        call(*(view(whole) for view in views))
        views[-1](wanted)[...] = model(*(view(wanted).copy() for view in views))
        np.testing.assert_array_equal(fetch(whole), wanted)
