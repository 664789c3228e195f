"""The plans of QR and of least squares. The library takes the matrices of a stack one by one."""

from __future__ import annotations

import sys

import numpy as np
from numpy.linalg import LinAlgError

from . import _raw as raw
from ._call import Call, Request
from ._launch import Argument
from ._norms import vector_norms
from ._plan import ROW_MAJOR, as_matrix
from ._run import planned
from ._signature import choose, real_type, trans_flag
from ._solvers import columns, first_failure, identity, solution, start, working_copy
from ._view import View

_UPPER, _NON_UNIT = raw.clblasUpper, raw.clblasNonUnit


def _geqrf(call: Call, a: View) -> View:
    """Factors in place, and gives tau."""
    tau = call.scratch((*a.shape[:-2], min(a.shape[-2:])), call.dtype)
    call.launch("geqrf", call.dtype, ROW_MAJOR, a.shape[-2:], as_matrix(a), Argument(tau, 1))
    return tau


@planned
def qr(request: Request, mode: str) -> Call:
    call = start(request, "geqrf", "a[...mn]")
    m, n, k = call.sizes["m"], call.sizes["n"], min(call.sizes.values())
    rows = choose("mode", mode, {"reduced": k, "complete": m, "r": k, "raw": k})
    a = working_copy(call)
    tau = _geqrf(call, a)
    if mode == "raw":
        for view in a.swap_axes(), tau:
            call.copy(view, call.output(view.shape, call.dtype))
        return call
    if mode != "r":
        q = call.output((*call.stack, m, rows), call.dtype)
        if rows > k:
            identity(call, q)  # With no reflectors, that is the answer.
        call.copy(a.cut(-1, 0, k), q.cut(-1, 0, k))
        call.launch("orgqr", call.dtype, ROW_MAJOR, m, rows, k, as_matrix(q), Argument(tau, 1))
    call.copy(a.cut(-2, 0, rows), call.output((*call.stack, rows, n), call.dtype), "upper")
    return call


@planned
def lstsq(request: Request, rcond: float | None) -> Call:
    call = start(request, "gels", "a[...mn] b[...mr]")
    m, n = call.sizes["m"], call.sizes["n"]
    x, b = solution(call), columns(call, call.view("b"))
    residuals = call.output((*call.stack, b.shape[-1] if m > n else 0), real_type(call.dtype))
    r = _fit(call, b, x, residuals) if m >= n else _least_norm(call, b, x)
    if r.size:
        # The default is NumPy's, which works in double precision whatever it is given.
        limit = sys.float_info.epsilon * max(m, n) if rcond is None else rcond
        _check_rank(call, r, max(limit, 8 * float(np.finfo(call.dtype).eps)))
    return call


def _fit(call: Call, b: View, x: View, residuals: View) -> View:
    """Solves a tall system, and gives R."""
    m, n = call.sizes["m"], call.sizes["n"]
    a = call.view("a")
    if a.shape[:-2] == call.stack and b.shape[-1]:
        a = working_copy(call)
    else:  # gels overwrites the matrix, so each problem needs its own
        a = call.copy(a, call.scratch((*call.stack, m, n), call.dtype))
    b = call.copy(b, call.scratch((*call.stack, *b.shape[-2:]), call.dtype))
    tau, info = call.scratch((*call.stack, n), call.dtype), call.scratch(call.stack, np.int32)
    call.run(
        ROW_MAJOR, m, n, b.shape[-1], as_matrix(a), Argument(tau, 1), as_matrix(b),
        Argument(info, 0),
    )
    if not b.size:
        _geqrf(call, a)
    call.copy(b.cut(-2, 0, n), x)
    if m > n:
        vector_norms(call, b.cut(-2, n, m).swap_axes(), 2, residuals)
        norms = Argument(residuals, len(residuals.shape), 1)
        shape = 1, residuals.size
        call.launch(
            "hadamard", residuals.dtype, raw.clblasColumnMajor, shape, 1, norms, norms, 0, norms
        )
    return a.cut(-2, 0, n)


def _least_norm(call: Call, b: View, x: View) -> View:
    """Solves a wide system, and gives R. If aᴴ = QR, then x = Q R⁻ᴴ b."""
    m, n, count = call.sizes["m"], call.sizes["n"], b.shape[-1]
    a = call.view("a").swap_axes()
    a = call.copy(a, call.scratch(a.shape, call.dtype), conjugate=True)
    tau, r = _geqrf(call, a), a.cut(-2, 0, m)
    top = call.copy(b, call.clear(x).cut(-2, 0, m))
    call.launch(
        "trsm", call.dtype, ROW_MAJOR, raw.clblasLeft, _UPPER, trans_flag("C"), _NON_UNIT,
        m, count, 1, as_matrix(r), as_matrix(top),
    )
    call.launch(
        "ormqr", call.dtype, ROW_MAJOR, raw.clblasLeft, trans_flag("N"), n, count, m,
        as_matrix(a), Argument(tau, 1), as_matrix(x),
    )
    return r


def _check_rank(call: Call, r: View, rcond: float) -> None:
    """Refuses what NumPy would solve with some singular values dropped, or is lost in rounding.

    The diagonal of R can hide a small singular value, so this estimates the condition number.
    """

    def check(norm: np.ndarray, inverse_norm: np.ndarray) -> None:
        with np.errstate(all="ignore"):
            ratio = 1 / (norm.astype(float) * inverse_norm)
        if failure := first_failure(~((ratio > rcond) & np.isfinite(ratio))):
            raise LinAlgError(
                f"{failure[1]} is rank deficient (its condition number is over {1 / rcond:.1e})"
                " or not finite, and lstsq solves only systems of full rank"
            )

    call.inspect(check, _power_method(call, "trmv", r), _power_method(call, "trsv", r))


def _power_method(call: Call, routine: str, r: View) -> View:
    """A lower bound on the 2-norm of R by trmv, or of its inverse by trsv, and close to it."""
    stack, n = r.shape[:-2], r.shape[-1]
    random = np.random.default_rng(0).standard_normal(n)
    first = call.constant((random / np.linalg.norm(random)).astype(call.dtype))
    v = Argument(call.copy(first, call.scratch((*stack, n), call.dtype)), 1, 1)
    norm = Argument(call.scratch(stack, real_type(call.dtype)), 0)
    scratch = (None,) if routine == "trmv" else ()
    for trans in [raw.clblasNoTrans, raw.clblasConjTrans] * 2:
        flags = _UPPER, trans, _NON_UNIT
        call.launch(routine, call.dtype, ROW_MAJOR, flags, n, as_matrix(r), v, scratch)
        call.launch("nrm2", call.dtype, n, norm, v, None)
        call.launch("scalQuotient_by_real", call.dtype, n, 1, (None, 0), norm, v)
    return norm.view
