"""Factorizations, solvers and norms, with the names and conventions of NumPy and SciPy.

They take PyOpenCL and NumPy arrays, and stacks, whose leading axes broadcast. A right-hand side
with one axis is a vector. Results are new arrays, on the device if any operand is there, and no
operand changes: SciPy's `overwrite_*` options are accepted, and do nothing.

A function that can raise LinAlgError waits for the device, and so does `check_finite`. Each also
takes `queue` and `wait_for`, as the BLAS routines do.
"""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.linalg import LinAlgError

from . import _norms, _qr, _solvers
from ._signature import Events, Operand, Queue, Trans, truth

__all__ = [
    "LinAlgError", "cho_factor", "cho_solve", "cholesky", "inv", "lstsq", "lu_factor", "lu_solve",
    "norm", "qr", "slogdet", "solve", "solve_triangular",
]


class QRResult(NamedTuple):
    Q: Any
    R: Any


class SlogdetResult(NamedTuple):
    sign: Any
    logabsdet: Any


def solve(a: Operand, b: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The x with a @ x = b, by LU with partial pivoting. A singular a raises LinAlgError."""
    return _solvers.solve((a, b), queue, wait_for)


def inv(a: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The inverse of a. A singular a raises LinAlgError."""
    return _solvers.inv((a,), queue, wait_for)


def slogdet(a: Operand, *, queue: Queue = None, wait_for: Events = None) -> SlogdetResult:
    """The sign of the determinant, and the logarithm of its size: 0 and -inf if a is singular."""
    return SlogdetResult(*_solvers.slogdet((a,), queue, wait_for))


def cholesky(
    a: Operand, *, upper: bool = False, lower: bool | None = None,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """The lower triangular L with L @ L.conj().T = a, as in NumPy, or else L.conj().T.

    Only that triangle of a is read, which SciPy's `lower` can also choose. If a is not positive
    definite, this raises LinAlgError.
    """
    if truth("upper", upper) and lower:
        raise ValueError("upper and lower cannot both be true")
    return _solvers.cholesky((a,), queue, wait_for, not upper if lower is None else lower, False)


def cho_factor(
    a: Operand, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True,
    *, queue: Queue = None, wait_for: Events = None,
) -> tuple[Any, bool]:
    """(c, lower) for cho_solve, where c is the Cholesky factor, by default the upper one."""
    return _solvers.cholesky((a,), queue, wait_for, lower, check_finite), lower


def cho_solve(
    c_and_lower: tuple[Operand, bool], b: Operand, overwrite_b: bool = False,
    check_finite: bool = True, *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """The x with a @ x = b, given cho_factor(a)."""
    c, lower = c_and_lower
    return _solvers.cho_solve((c, b), queue, wait_for, lower, check_finite)


def lu_factor(
    a: Operand, overwrite_a: bool = False, check_finite: bool = True,
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """(lu, piv) for lu_solve, where row i was exchanged with row piv[i], counted from 0.

    A singular a raises LinAlgError.
    """
    return _solvers.lu_factor((a,), queue, wait_for, check_finite)


def lu_solve(
    lu_and_piv: tuple[Operand, Operand], b: Operand, trans: Trans = 0, overwrite_b: bool = False,
    check_finite: bool = True, *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """The x with op(a) @ x = b, given lu_factor(a)."""
    lu, piv = lu_and_piv
    return _solvers.lu_solve((lu, piv, b), queue, wait_for, trans, check_finite)


def solve_triangular(
    a: Operand, b: Operand, trans: Trans = 0, lower: bool = False, unit_diagonal: bool = False,
    overwrite_b: bool = False, check_finite: bool = True,
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """The x with op(a) @ x = b, for a triangular a. A zero on its diagonal raises LinAlgError."""
    options = trans, lower, unit_diagonal, check_finite
    return _solvers.solve_triangular((a, b), queue, wait_for, *options)


def qr(
    a: Operand, mode: Literal["reduced", "complete", "r", "raw"] = "reduced",
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """(Q, R) with Q @ R = a, where Q is square if "complete". The other modes are also NumPy's."""
    result = _qr.qr((a,), queue, wait_for, mode)
    return result if mode in ("r", "raw") else QRResult(*result)


def lstsq(
    a: Operand, b: Operand, rcond: float | None = None,
    *, queue: Queue = None, wait_for: Events = None,
) -> tuple[Any, Any, int, None]:
    """(x, residuals, rank, None), where x minimises the 2-norm of a @ x - b, and then its own.

    It works by QR, so there are no singular values, and a must have full rank. An estimated
    condition number over 1 / rcond, or over 1 / (8 * eps) in a's precision, raises LinAlgError.
    """
    x, residuals = _qr.lstsq((a, b), queue, wait_for, rcond)
    return x, residuals, int(min(np.shape(a)[-2:])), None


def norm(
    x: Operand, ord: Any = None, axis: int | tuple[int, ...] | None = None, keepdims: bool = False,
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """Any of NumPy's norms of vectors, and those of matrices that need no singular values."""
    return _norms.norm((x,), queue, wait_for, ord, axis, bool(keepdims))
