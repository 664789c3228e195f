"""clblas.linalg against NumPy and SciPy, with random shapes, stacks and layouts."""

import numpy as np
import pyopencl.array as cl_array
import pytest
import scipy.linalg
from arrays import LAYOUTS, Placed, fetch, to_device
from numpy.linalg import LinAlgError

from clblas import linalg

# The stacks of a matrix and of a right-hand side.
STACKS = [((), ())] * 4 + [((3,), (3,)), ((3,), ()), ((), (2,)), ((2, 1), (3,)), ((0,), ())]


class Draw:
    """Makes the operands of one case, and checks its results."""

    def __init__(self, rng, dtype):
        self.rng, self.dtype = rng, np.dtype(dtype)
        self.m, self.n, self.k = map(int, rng.choice([0, 1, 2, 3, 3, 5, 5, 8, 37], 3))
        self.stack, self.stack_b = STACKS[rng.integers(len(STACKS))]
        self.lower, self.unit, self.is_vector = map(bool, rng.integers(2, size=3))
        self.trans = int(rng.integers(3))

    def array(self, *shape):
        values = self.rng.standard_normal((2, *shape))
        values = values[0] + 1j * values[1] if self.dtype.kind == "c" else values[0]
        return values.astype(self.dtype)

    def matrix(self, m, n):
        """Well conditioned, but with its rows shuffled so that LU must pivot."""
        a = self.array(*self.stack, m, n) + 6 * max(m, n) ** 0.5 * np.eye(m, n, dtype=self.dtype)
        return a[..., self.rng.permutation(m), :]

    def definite(self):
        a = self.matrix(self.n, self.n)
        return a @ op(a, 2)

    def with_one_triangle(self, a):
        kept = np.tri(self.n, dtype=bool)
        return np.where(kept if self.lower else kept.T, a, 77).astype(self.dtype)

    def right(self, rows):
        return self.array(rows) if self.is_vector else self.array(*self.stack_b, rows, self.k)

    def call(self, function, *operands):
        """Calls with each operand in some layout on either side, and sees that none changes."""
        rng = self.rng
        sides = rng.random(len(operands)) < 0.6
        placed = [Placed(x, rng.choice(LAYOUTS), side) for x, side in zip(operands, sides)]
        results = function(*(p.array for p in placed))
        results = results if isinstance(results, tuple) else (results,)
        for p, values in zip(placed, operands):
            np.testing.assert_array_equal(fetch(p.array), values)
            assert p.guards_are_intact()
        for result in results:
            assert isinstance(result, cl_array.Array) == sides.any() and result.flags.c_contiguous
        return [fetch(result) for result in results]

    def check(self, function, operands, *wanted):
        for found, right in zip(self.call(function, *operands), wanted, strict=True):
            assert (found.shape, found.dtype) == (right.shape, right.dtype)
            bound = 100 * np.finfo(self.dtype).eps * np.max(abs(right), initial=1)
            np.testing.assert_allclose(found, right, 0, bound)


def op(a, trans):
    return [a, a.swapaxes(-1, -2), a.swapaxes(-1, -2).conj()][trans]


def solution(a, b):
    """As NumPy 2 has it. To NumPy 1, a b with one axis fewer than a is a stack of vectors."""
    if b.ndim == 1:
        return solution(a, b[:, None])[..., 0]
    return (np.linalg.inv(a.astype(np.result_type(a, float))) @ b).astype(a.dtype)


def each(function, a, shape, dtype):
    """Applies a function of one matrix to a stack."""
    results = np.zeros(a.shape[:-2] + shape, dtype)
    for index in np.ndindex(a.shape[:-2]) if a.size else ():
        results[index] = function(a[index])
    return results


def solve(d):
    a, b = d.matrix(d.n, d.n), d.right(d.n)
    d.check(linalg.solve, (a, b), solution(a, b))


def inv(d):
    a = d.matrix(d.n, d.n)
    d.check(linalg.inv, [a], np.linalg.inv(a))


def slogdet(d):
    a = d.matrix(d.n, d.n)
    d.check(linalg.slogdet, [a], *np.linalg.slogdet(a))


def cholesky(d):
    a = d.definite()
    factor, stored = op(np.linalg.cholesky(a), 0 if d.lower else 2), d.with_one_triangle(a)
    d.check(lambda a: linalg.cholesky(a, upper=not d.lower), [stored], factor)
    d.check(lambda a: linalg.cholesky(a, lower=d.lower), [stored], factor)
    d.check(lambda a: linalg.cho_factor(a, d.lower)[0], [stored], factor)
    b = d.right(d.n)
    operands = d.with_one_triangle(factor), b
    d.check(lambda c, b: linalg.cho_solve((c, d.lower), b), operands, solution(a, b))


def lu(d):
    a, b = d.matrix(d.n, d.n), d.right(d.n)
    factors = each(lambda a: scipy.linalg.lu_factor(a)[0], a, (d.n, d.n), d.dtype)
    pivots = each(lambda a: scipy.linalg.lu_factor(a)[1], a, (d.n,), np.int32)
    d.check(linalg.lu_factor, [a], factors, pivots)
    operands, wanted = (factors, pivots, b), solution(op(a, d.trans), b)
    d.check(lambda lu, piv, b: linalg.lu_solve((lu, piv), b, d.trans), operands, wanted)


def solve_triangular(d):
    a, b = d.array(*d.stack, d.n, d.n) / (d.n + 1), d.right(d.n)
    a, eye = np.tril(a, -1) if d.lower else np.triu(a, 1), np.eye(d.n, dtype=d.dtype)
    operands = d.with_one_triangle(a + (0 if d.unit else 2) * eye), b
    wanted = solution(op(a + (1 if d.unit else 2) * eye, d.trans), b)
    d.check(lambda a, b: linalg.solve_triangular(a, b, d.trans, d.lower, d.unit), operands, wanted)


def qr(d):
    a, mode = d.matrix(d.m, d.n), d.rng.choice(["reduced", "complete", "r", "raw"])
    wanted = np.linalg.qr(a, mode)
    d.check(lambda a: linalg.qr(a, mode), [a], *([wanted] if mode == "r" else wanted))


def lstsq(d):
    def fit(a, b):
        x, residuals, rank, _ = linalg.lstsq(a, b)
        assert rank == min(d.m, d.n)
        return x, residuals

    a, b = d.matrix(d.m, d.n), d.right(d.m)
    columns = b[:, None] if d.is_vector else b
    x = each(np.linalg.pinv, a.astype(np.result_type(a, float)), (d.n, d.m), complex) @ columns
    residuals = (abs(a @ x - columns) ** 2).sum(-2)[..., : None if d.m > d.n else 0]
    x = (x if d.dtype.kind == "c" else x.real).astype(d.dtype)
    d.check(fit, (a, b), x[..., 0] if d.is_vector else x, residuals.astype(a.real.dtype))


def norm(d):
    x = d.array(*d.stack_b, d.m + 1, d.n * 9 + 1)
    axes = tuple(map(int, d.rng.permutation(x.ndim)[: 2 - d.is_vector] - d.lower * x.ndim))
    orders = [None, 1, -1, np.inf, -np.inf, *([0, 2, 3, -2, 0.5] if d.is_vector else ["fro"])]
    for order, axis in [(None, None), *((order, axes) for order in orders)]:
        options = {"ord": order, "axis": axis, "keepdims": d.unit}
        wanted = np.linalg.norm(x, **options).astype(x.real.dtype)
        d.check(lambda x, options=options: linalg.norm(x, **options), [x], wanted)


@pytest.mark.parametrize(
    "case", [solve, inv, slogdet, cholesky, lu, solve_triangular, qr, lstsq, norm]
)
def test_against_the_host(case, precision, rng, rounds):
    for _ in range((10 if case is norm else 40) * rounds):
        case(Draw(rng, precision))


def test_results_have_numpys_form(rng):
    a, b = rng.standard_normal((9, 4), np.float32), rng.standard_normal(9, np.float32)
    for ours, theirs in zip(linalg.lstsq(a, b)[:3], np.linalg.lstsq(a, b, rcond=None)):
        assert np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, atol=1e-5)
    assert linalg.qr(a).Q.shape == (9, 4) and linalg.qr(a).R.shape == (4, 4)
    assert type(linalg.slogdet(a[:4]).logabsdet) is type(linalg.norm(a)) is np.float32
    assert linalg.cho_factor(a.T @ a)[1] is False
    lu, piv = linalg.lu_factor(a)
    wanted_lu, wanted_piv, _ = scipy.linalg.lapack.sgetrf(a)
    assert np.allclose(lu, wanted_lu, atol=1e-5) and piv.tolist() == wanted_piv.tolist()


@pytest.mark.parametrize(
    ("left", "right", "result"),
    [("float16", "float16", "float32"), ("float32", "complex128", "complex128")],
)
def test_mixed_dtypes(left, right, result):
    a, b = np.array([[0, 2], [4, 0]], left), np.array([2, 8], right)
    for operands in (a, b), (to_device(a), to_device(b)):
        found = fetch(linalg.solve(*operands))
        np.testing.assert_array_equal(found, np.array([2, 1], result), strict=True)


def test_stacks_are_batched(launches):
    linalg.solve(np.tile(np.eye(3, dtype="f"), (4, 5, 1, 1)), np.ones((4, 5, 3, 1), "f"))
    batches = [name for name in launches if "getr" in name]
    assert batches == ["clblasSgetrfStridedBatched", "clblasSgetrsStridedBatched"]


def test_norms_of_extreme_and_long_vectors():
    x = np.float32([[3e30, 4e30], [3e-30, 4e-30], [np.inf, 1], [np.nan, np.inf], [0, 0]])
    np.testing.assert_allclose(linalg.norm(x, axis=1), [5e30, 5e-30, np.inf, np.nan, 0], 1e-6)
    np.testing.assert_array_equal(linalg.norm(x, np.inf, 1), x.max(1))
    np.testing.assert_array_equal(linalg.norm(x, -np.inf, 1), x.min(1))
    long = np.float32(np.arange(40_000) % 3)
    assert [linalg.norm(long, p) for p in (0, 1, np.inf)] == [26_666, 39_999, 2]
    assert linalg.norm(np.ones((2, 0), "f"), 1, axis=1).tolist() == [0, 0]


def test_slogdet_beyond_the_range_of_the_determinant():
    a = np.float32([np.diag([1e30, -1e30, 1e30]), np.ones((3, 3))])
    sign, logarithm = linalg.slogdet(a)
    assert sign.tolist() == [-1, 0]
    np.testing.assert_allclose(logarithm, [90 * np.log(10), -np.inf], 1e-6)


def test_lstsq_refuses_only_what_it_cannot_solve(rng):
    u, v = (np.linalg.qr(rng.standard_normal(shape))[0] for shape in ((3000, 40), (40, 40)))
    a = np.float32(u * np.geomspace(1, 1e-4, 40) @ v)
    for scale in 1, 1e25, 1e-25:
        x = linalg.lstsq(a * np.float32(scale), a.sum(1) * np.float32(scale))[0]
        assert np.linalg.norm(x - 1) < 1e4 * np.finfo("f").eps * 40**0.5
    hidden = np.float32(np.eye(40) - np.triu(np.ones((40, 40)), 1))  # R's diagonal is all ones
    repeated = a[:, [0, 1, 2, 1]]
    for matrix, rcond in (a, 1e-3), (hidden, None), (repeated, None), (repeated.T, None):
        with pytest.raises(LinAlgError, match="a is rank deficient"):
            linalg.lstsq(matrix, matrix[:, 0], rcond)


EYE, ONES, NAN = np.eye(3, dtype="f"), np.ones((3, 3), "f"), np.full((3, 3), np.nan, "f")
PIV = np.arange(3, dtype=np.int32)


@pytest.mark.parametrize("place", [to_device, np.copy])
@pytest.mark.parametrize(
    ("error", "text", "call", "operands"),
    [
        (LinAlgError, "Singular matrix: pivot 2 of a is", linalg.solve, (ONES, EYE)),
        (LinAlgError, "pivot 2 of a[1] is", linalg.inv, ([EYE, ONES],)),
        (LinAlgError, "pivot 1 of a is", linalg.lu_factor, (0 * EYE,)),
        (LinAlgError, "pivot 3 of a is", linalg.solve_triangular, (EYE - EYE[2], EYE)),
        (LinAlgError, "not positive definite: see minor 2 of a", linalg.cholesky, (ONES,)),
        (LinAlgError, "minor 1 of a[0, 1]", linalg.cho_factor, ([[EYE, -EYE]],)),
        (LinAlgError, "a[1] is rank deficient", linalg.lstsq, ([EYE, 0 * EYE], EYE)),
        (LinAlgError, "or not finite", linalg.lstsq, (NAN, EYE)),
        (LinAlgError, "square matrix or a stack", linalg.solve, (ONES[:2], EYE[:2])),
        (LinAlgError, "has the shape (3,)", linalg.qr, (ONES[0],)),
        (ValueError, "but are a(3, 3), b(2,)", linalg.solve, (EYE, ONES[0, :2])),
        (ValueError, "a must not contain infs or NaNs", linalg.lu_factor, (NAN,)),
        (ValueError, "b must not contain", linalg.solve_triangular, (EYE, np.inf * ONES)),
        (ValueError, "b must not", lambda a, b: linalg.lu_solve((a, PIV), b), (EYE, NAN)),
        (ValueError, "mode is 'full'", lambda a: linalg.qr(a, "full"), (EYE,)),
        (ValueError, "cannot both", lambda a: linalg.cholesky(a, upper=True, lower=True), (EYE,)),
        (ValueError, "no norm of a matrix", lambda x: linalg.norm(x, 3), (EYE,)),
        (ValueError, "no norm of a vector", lambda x: linalg.norm(x, "fro"), (EYE[0],)),
        (ValueError, "but is (0, -2)", lambda x: linalg.norm(x, axis=(0, -2)), (EYE,)),
        (ValueError, "but is 2", lambda x: linalg.norm(x, axis=2), (EYE,)),
        (ValueError, "an empty vector", lambda x: linalg.norm(x, -np.inf), (EYE[0, :0],)),
        (NotImplementedError, "needs an SVD", lambda x: linalg.norm(x, 2), (EYE,)),
        (TypeError, "must hold integers", lambda a, b: linalg.lu_solve((a, b), b), (EYE, EYE[0])),
    ],
)
def test_errors(error, text, call, operands, place):
    with pytest.raises(error) as caught:
        call(*(place(np.array(operand)) for operand in operands))
    assert text in str(caught.value)
