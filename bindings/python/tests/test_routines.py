"""Every routine against NumPy and SciPy, with random flags, sizes and layouts.

A case makes a routine's arguments, and says what its outputs must be.
"""

import inspect

import numpy as np
import pytest
import scipy.linalg
from arrays import LAYOUTS, Placed, fetch, integers
from scipy.linalg import blas

import clblas


class Draw:
    def __init__(self, name, dtype, rng, sizes):
        self.name, self.dtype, self.rng = name, np.dtype(dtype), rng
        self.m, self.n, self.k = (int(n) for n in rng.choice(sizes, 3))
        self.alpha, self.beta = self.array().item(), self.array().item()
        self.lower, self.unit, self.left = (bool(b) for b in rng.integers(2, size=3))
        self.trans, self.trans_b = (str(t) for t in rng.choice([*"NTC"], 2))
        self.hermitian = name[0] == "h" or name[-1] == "c"

    def array(self, *shape):
        return integers(self.rng, shape, self.dtype)

    def mirror(self, a):
        return (a.conj() if self.hermitian else a).T

    def triangle(self, a):
        return np.tril(a) if self.lower else np.triu(a)

    def square(self, n):
        """A symmetric, Hermitian or triangular matrix, and its stored form."""
        a = self.array(n, n)
        width = self.k if self.name[1] == "b" else n
        a = np.triu(np.tril(a, width), -width)
        if self.name[0] == "t":
            np.fill_diagonal(a, 1 if self.unit else 4)
            a = self.triangle(a)
        else:
            a = a + self.mirror(a)
        return a, self.store(a + 5 * np.eye(n, dtype=a.dtype) * (self.unit and self.name[0] == "t"))

    def store(self, a):
        kept = self.triangle(np.ones(a.shape, bool))
        if self.name[1] == "p":
            return a.T[kept.T]
        if self.name[1] == "b":
            return band(a, *((self.k, 0) if self.lower else (0, self.k)))
        return np.where(kept, a, 77).astype(self.dtype)


def band(a, kl, ku):
    ab = np.full((kl + ku + 1, a.shape[1]), np.nan, a.dtype)
    for i, j in np.ndindex(a.shape):
        if -ku <= i - j <= kl:
            ab[ku + i - j, j] = a[i, j]
    return ab


def op(a, trans):
    return {"N": a, "T": a.T, "C": a.conj().T}[trans]


def pair(d):
    """Two vectors, or arrays of any one shape for the routines that take those."""
    rank = 1 if d.name in ("rot", "rotm", "iamax", "iamin") else d.rng.integers(1, 4)
    return (d.array(*(d.n, d.m, d.k)[:rank]) for _ in range(2))


def pairwise(d):
    x, y = pair(d)
    c, s = d.alpha.real, d.beta.real
    return {
        "swap": ({"x": x, "y": y}, {"x": y, "y": x}),
        "scal": ({"alpha": d.alpha, "x": x}, {"x": d.alpha * x}),
        "copy": ({"x": x, "y": y}, {"y": x}),
        "axpy": ({"alpha": d.alpha, "x": x, "y": y}, {"y": d.alpha * x + y}),
        "axpby": (
            {"alpha": d.alpha, "x": x, "beta": d.beta, "y": y}, {"y": d.alpha * x + d.beta * y}
        ),
        "hadamard": (
            {"a": x, "b": y, "c": x - y, "alpha": d.alpha, "beta": d.beta},
            {"c": d.alpha * x * y + d.beta * (x - y)},
        ),
        "rot": ({"x": x, "y": y, "c": c, "s": s}, {"x": c * x + s * y, "y": c * y - s * x}),
        "rotm": (
            {"x": x, "y": y, "param": np.array([-1, 2, 3, 4, 5], d.dtype)},
            {"x": 2 * x + 4 * y, "y": 3 * x + 5 * y},
        ),
    }[d.name]


def reduction(d):
    x, y = pair(d)
    if d.name.startswith("dot"):
        return {"x": x, "y": y}, {None: d.mirror(x.ravel()) @ y.ravel()}
    sizes = abs(x.real) + abs(x.imag)
    norm = np.linalg.norm(x.astype(complex))
    results = {"nrm2": norm, "asum": sizes.sum(), "sum": x.sum(), "iamax": -1, "iamin": -1}
    if x.size:
        results.update(iamax=sizes.argmax(), iamin=sizes.argmin())
    return {"x": x}, {None: results[d.name]}


def matrix_vector(d):
    if d.name[0] != "g":
        a, stored = d.square(d.n)
        arguments = {storage(d): stored, "lower": d.lower}
    elif d.name == "gbmv":
        a = np.triu(np.tril(d.array(d.m, d.n), d.k), -1)
        arguments = {"ab": band(a, 1, d.k), "kl": 1, "ku": d.k, "m": d.m, "trans": d.trans}
    else:
        a = d.array(d.m, d.n)
        arguments = {"a": a, "trans": d.trans}
    a = op(a, arguments.get("trans", "N"))
    y, x = map(d.array, a.shape)
    arguments.update(x=x, y=y, alpha=d.alpha, beta=d.beta)
    return arguments, {"y": d.alpha * a @ x + d.beta * y}


def storage(d):
    return {"b": "ab", "p": "ap"}.get(d.name[1], "a")


def triangular(d):
    a, stored = d.square(d.n)
    a = op(a, d.trans).astype(complex)
    if d.name[2] == "s" and d.n:
        a = scipy.linalg.inv(a)
    flags = {storage(d): stored, "lower": d.lower, "trans": d.trans, "unit_diagonal": d.unit}
    if d.name[3] == "v":
        x = d.array(d.n)
        return {"x": x, **flags}, {"x": a @ x}
    b = d.array(d.n, d.m) if d.left else d.array(d.m, d.n)
    flags.update(b=b, alpha=d.alpha, side="left" if d.left else "right")
    return flags, {"b": d.alpha * (a @ b if d.left else b @ a)}


def outer(d):
    x, y, a = d.array(d.m), d.array(d.n), d.array(d.m, d.n)
    return {"x": x, "y": y, "a": a, "alpha": d.alpha}, {"a": a + d.alpha * np.outer(x, d.mirror(y))}


def symmetric_outer(d):
    x, y, (a, stored) = d.array(d.n), d.array(d.n), d.square(d.n)
    arguments = {"x": x, storage(d): stored, "lower": d.lower}
    if d.name.endswith("2"):
        p = d.alpha * np.outer(x, d.mirror(y))
        return {**arguments, "y": y, "alpha": d.alpha}, {storage(d): d.store(a + p + d.mirror(p))}
    p = d.alpha.real * np.outer(x, d.mirror(x))
    return {**arguments, "alpha": d.alpha.real}, {storage(d): d.store(a + p)}


def matrix_matrix(d):
    c = d.array(d.m, d.n)
    if d.name == "gemm":
        a, b = d.array(d.m, d.k), d.array(d.k, d.n)
        arguments = {"a": op(a, d.trans), "b": op(b, d.trans_b)}
        arguments.update(trans_a=d.trans, trans_b=d.trans_b)
    else:
        (a, stored), b = d.square(d.m if d.left else d.n), d.array(d.m, d.n)
        arguments = {"a": stored, "b": b, "side": "left" if d.left else "right", "lower": d.lower}
        a, b = (a, b) if d.left else (b, a)
    arguments.update(c=c, alpha=d.alpha, beta=d.beta)
    return arguments, {"c": d.alpha * a @ b + d.beta * c}


def elementwise(d):
    a, b, c = (d.array(d.m, d.n) for _ in range(3))
    if d.name == "dgmm":
        x = d.array(d.m if d.left else d.n)
        arguments = {"a": a, "x": x, "c": c, "side": "left" if d.left else "right"}
        return arguments, {"c": (x[:, None] if d.left else x) * a}
    arguments = {"a": op(a, d.trans), "c": c, "alpha": d.alpha, "trans_a": d.trans}
    if d.left:
        return arguments, {"c": d.alpha * a}
    arguments.update(b=op(b, d.trans_b), beta=d.beta, trans_b=d.trans_b)
    return arguments, {"c": d.alpha * a + d.beta * b}


def rank_k(d):
    a, b, (c, stored) = d.array(d.n, d.k), d.array(d.n, d.k), d.square(d.n)
    trans = d.trans if d.trans == "N" or d.dtype.kind == "f" else "TC"[d.hermitian]
    alpha = d.alpha.real if d.name == "herk" else d.alpha
    beta = d.beta.real if d.hermitian else d.beta
    arguments = {"a": op(a, trans), "c": stored, "alpha": alpha, "beta": beta}
    update = alpha * a @ d.mirror(a)
    if "2" in d.name:
        arguments["b"] = op(b, trans)
        update = alpha * a @ d.mirror(b)
        update = update + d.mirror(update)
    return {**arguments, "lower": d.lower, "trans": trans}, {"c": d.store(update + beta * c)}


CASES = {
    name: case
    for case, names in {
        pairwise: "swap scal copy axpy axpby hadamard rot rotm",
        reduction: "dot dotu dotc nrm2 asum sum iamax iamin",
        matrix_vector: "gemv gbmv symv hemv sbmv hbmv spmv hpmv",
        triangular: "trmv trsv tbmv tbsv tpmv tpsv trmm trsm",
        outer: "ger geru gerc",
        symmetric_outer: "syr her spr hpr syr2 her2 spr2 hpr2",
        matrix_matrix: "gemm symm hemm",
        elementwise: "geam dgmm",
        rank_k: "syrk herk syr2k her2k",
    }.items()
    for name in names.split()
}
REAL_ONLY = {"rotm", "symv", "sbmv", "spmv", "syr", "spr", "syr2", "spr2"}


def check(d):
    arguments, outputs = CASES[d.name](d)
    on_device = d.rng.random() < 0.75
    placed = {
        name: Placed(value, d.rng.choice(LAYOUTS), on_device)
        for name, value in arguments.items()
        if isinstance(value, np.ndarray)
    }
    results = getattr(clblas, d.name)(**{**arguments, **{n: p.array for n, p in placed.items()}})
    results = results if isinstance(results, tuple) else (results,)
    for result, (name, wanted) in zip(results, outputs.items(), strict=True):
        assert name is None or result is placed[name].array
        assert np.shape(result) == np.shape(wanted)
        if d.name == "nrm2" or d.name[0] + d.name[2] == "ts":
            bound = 32 * np.finfo(d.dtype).eps * np.max(abs(wanted), initial=1)
            np.testing.assert_allclose(fetch(result), wanted, 0, bound)
        else:
            np.testing.assert_array_equal(fetch(result), wanted)
    for name, p in placed.items():
        assert p.guards_are_intact()
        if name not in outputs:
            np.testing.assert_array_equal(fetch(p.array), arguments[name])

    # An output that is left out starts as zeros, and is in C order whatever the inputs are in.
    function, (name, *_) = getattr(clblas, d.name), outputs
    if name and inspect.signature(function).parameters[name].default is None:
        arguments.update({n: p.array for n, p in placed.items()})
        result = function(**{**arguments, name: None})
        wanted = function(**{**arguments, name: np.zeros(outputs[name].shape, result.dtype)})
        assert result.flags.c_contiguous
        np.testing.assert_array_equal(fetch(result), wanted, strict=True)


@pytest.mark.parametrize("name", CASES)
def test_routine(name, precision, rng, rounds):
    if name in REAL_ONLY and "complex" in precision:
        with pytest.raises(TypeError, match=f"there is no {name} for {precision}"):
            check(Draw(name, precision, rng, [2]))
        return
    for sizes in ([[1, 2, 3, 5]] * 32 + [[0, 0, 3]] * 8) * rounds:
        check(Draw(name, precision, rng, sizes))


@pytest.mark.parametrize(
    ("dtype", "names"),
    [
        ("float16", "gemm gemv axpy scal copy dot asum symv"),
        ("float64", "gemm axpy nrm2"),
        ("complex64", "gemm axpy nrm2"),
    ],
)
def test_other_dtypes(dtype, names):
    rng = np.random.default_rng(1)
    for name in names.split() * 10:
        check(Draw(name, dtype, rng, [0, 1, 2, 3, 5]))


def test_no_routine_is_left_out():
    others = {"CDEF", "Error", "default_queue", "library", "library_path", "raw"}
    others |= {"get_math_mode", "set_math_mode", "matmul", "rotg", "rotmg", "convert", "Scalar"}
    assert {*clblas.__all__, "sum"} == set(CASES) | others


def test_storage_and_missing_outputs_are_as_in_scipy():
    rng = np.random.default_rng(2)
    x, ab, ap, a = (integers(rng, shape, "f") for shape in (4, (4, 4), 10, (4, 3)))
    for ours, theirs in [
        (clblas.gbmv(ab, x, kl=1, ku=2), blas.sgbmv(4, 4, 1, 2, 1, ab, x)),
        (clblas.sbmv(ab, x, lower=True), blas.ssbmv(3, 1, ab, x, lower=1)),
        (clblas.spmv(ap, x), blas.sspmv(4, 1, ap, x)),
        (clblas.spr(x, lower=True), blas.sspr(4, 1, x, np.zeros(10, "f"), lower=1)),
        (clblas.syr(x), blas.ssyr(1, x)),
        (clblas.ger(x, ap), blas.sger(1, x, ap)),
        (clblas.syrk(a, beta=2), blas.ssyrk(1, a)),
        (clblas.symm(ab, a, lower=True), blas.ssymm(1, ab, a, lower=1)),
        (clblas.gemm(ab, a, beta=2), blas.sgemm(1, ab, a)),
    ]:
        np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("on_device", [False, True])
def test_making_rotations(on_device):
    def scalars(*values):
        return [Placed(np.array(value), "rows", on_device).array for value in values]

    a, b = scalars(3 + 1j, 4 - 2j)
    c, s, r = map(fetch, clblas.rotg(a, b))
    assert c.dtype == np.float64 and (fetch(a), fetch(b)) == (3 + 1j, 4 - 2j)
    np.testing.assert_allclose([c, s, r], scipy.linalg.lapack.zlartg(3 + 1j, 4 - 2j), 1e-14)

    param, d1, _, x1 = map(fetch, clblas.rotmg(*scalars(2.0, 3.0, 4.0, 5.0)))
    np.testing.assert_allclose(param, blas.drotmg(2, 3, 4, 5), 1e-14)
    np.testing.assert_allclose(d1 * x1**2, 2 * 4**2 + 3 * 5**2, 1e-14)
