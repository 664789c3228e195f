"""The plans of clblas.linalg's factorizations and solvers. All work on row-major copies."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from . import _raw as raw
from ._call import Call, Request
from ._launch import Argument
from ._level3 import triangle_arguments
from ._norms import vector_norms
from ._plan import ROW_MAJOR, as_matrix
from ._run import planned
from ._signature import Trans, real_type, trans_flag, uplo_flag
from ._view import View


def start(request: Request, routine: str, signature: str, check_finite: bool = False) -> Call:
    """Starts a plan, for a matrix a and perhaps its pivots and a right-hand side b.

    b is a vector if it has one axis, and otherwise a matrix or a stack.
    """
    shape = request.shape(0)
    if len(shape) < 2 or ("a[...nn]" in signature and shape[-2] != shape[-1]):
        kind = "square matrix" if "a[...nn]" in signature else "matrix"
        raise LinAlgError(f"a must be a {kind} or a stack of them, but has the shape {shape}")
    if len(request.shape(-1)) == 1:
        signature = signature.replace("r]", "]")
    call = Call(request, routine, signature, apart=["piv"])
    for name in "ab":
        if check_finite and name in call.layouts:
            _check_finite(call, name)
    return call


def _check_finite(call: Call, name: str) -> None:
    def check(largest: np.ndarray) -> None:
        if not np.isfinite(largest):
            raise ValueError(f"{name} must not contain infs or NaNs")

    view = call.converted(name)
    while view.shape:
        view = vector_norms(call, view, np.inf)
    call.inspect(check, view)


def first_failure(failed: np.ndarray) -> tuple[tuple[int, ...], str] | None:
    """The index of the first matrix of a stack that failed, and what to call it."""
    if not failed.any():
        return None
    index = tuple(map(int, np.argwhere(failed)[0]))
    return index, f"a{list(index) if index else ''}"


def _check_info(call: Call, info: View, message: str) -> None:
    def check(values: np.ndarray) -> None:
        if failure := first_failure(values != 0):
            index, name = failure
            raise LinAlgError(message.format(name=name, order=values[index]))

    if call.view("a").size:
        call.inspect(check, info)


_SINGULAR = "Singular matrix: pivot {order} of {name} is zero"


def working_copy(call: Call) -> View:
    """A copy of a that may be overwritten, which the upload of a NumPy array already is."""
    a = call.view("a")
    if not call.is_resident("a") and a.strides == call.dense_view(a.shape, a.dtype).strides:
        return a
    return call.copy(a, call.scratch(a.shape, call.dtype))


def columns(call: Call, view: View) -> View:
    """A right-hand side or a solution as a matrix, if b is a vector."""
    return view if "r" in call.sizes else view.expand(-1)


def solution(call: Call) -> View:
    """Adds the result x, which has n rows and the columns of b."""
    sizes = (call.sizes[axis] for axis in "nr" if axis in call.sizes)
    return columns(call, call.output((*call.stack, *sizes), call.dtype))


def _right_hand_side(call: Call) -> View:
    return call.copy(columns(call, call.view("b")), solution(call))


def identity(call: Call, view: View) -> View:
    call.copy(call.constant(np.ones((), view.dtype)), call.clear(view).diagonal())
    return view


@planned
def cholesky(request: Request, lower: bool, check_finite: bool) -> Call:
    call = start(request, "potrf", "a[...nn]", check_finite)
    a = call.view("a")
    factor = call.copy(a, call.output(a.shape, call.dtype), "lower" if lower else "upper")
    info = call.scratch(call.stack, np.int32)
    call.run(ROW_MAJOR, uplo_flag(lower), call.sizes["n"], as_matrix(factor), Argument(info, 0))
    _check_info(call, info, "Matrix is not positive definite: see minor {order} of {name}")
    return call


@planned
def cho_solve(request: Request, lower: bool, check_finite: bool) -> Call:
    call = start(request, "potrs", "a[...nn] b[...nr]", check_finite)
    a, x = call.matrix("a", ROW_MAJOR, may_flip=not call.is_complex), _right_hand_side(call)
    return call.run(ROW_MAJOR, uplo_flag(lower, a.flipped), x.shape[-2:], a, as_matrix(x))


def _getrf(call: Call, a: View) -> tuple[View, View]:
    """Factors in place, and gives the pivots, which count from 1, and info."""
    stack, sizes = a.shape[:-2], a.shape[-2:]
    pivots, info = call.scratch((*stack, min(sizes)), np.int32), call.scratch(stack, np.int32)
    call.launch(
        "getrf", call.dtype, ROW_MAJOR, sizes, as_matrix(a), Argument(pivots, 1), Argument(info, 0)
    )
    return pivots, info


def _getrs(call: Call, lu: Argument, pivots: View, x: View, trans: Trans = "N") -> None:
    call.launch(
        "getrs", call.dtype, ROW_MAJOR, trans_flag(trans), x.shape[-2:], lu, Argument(pivots, 1),
        as_matrix(x),
    )


@planned
def lu_factor(request: Request, check_finite: bool) -> Call:
    call = start(request, "getrf", "a[...mn]", check_finite)
    a = call.view("a")
    pivots, info = _getrf(call, call.copy(a, call.output(a.shape, call.dtype)))
    call.copy(pivots, call.output(pivots.shape, np.int32), addend=-1)
    _check_info(call, info, _SINGULAR)
    return call


@planned
def lu_solve(request: Request, trans: Trans, check_finite: bool) -> Call:
    call = start(request, "getrs", "a[...nn] piv[...n] b[...nr]")
    if (dtype := call.layouts["piv"].dtype).kind not in "iu":
        raise TypeError(f"piv has dtype {dtype}, but must hold integers")
    if check_finite:
        _check_finite(call, "b")
    call.dtypes["piv"] = np.dtype(np.int32)
    piv = call.view("piv")
    pivots = call.copy(piv, call.scratch(piv.shape, np.int32), addend=1)
    _getrs(call, call.matrix("a", ROW_MAJOR), pivots, _right_hand_side(call), trans)
    return call


def _solve(call: Call, x: View) -> Call:
    lu = working_copy(call)
    pivots, info = _getrf(call, lu)
    _getrs(call, as_matrix(lu), pivots, x)
    _check_info(call, info, _SINGULAR)
    return call


@planned
def solve(request: Request) -> Call:
    call = start(request, "getrs", "a[...nn] b[...nr]")
    return _solve(call, _right_hand_side(call))


@planned
def inv(request: Request) -> Call:
    call = start(request, "getrs", "a[...nn]")
    return _solve(call, identity(call, call.output(request.shape(0), call.dtype)))


def _sign_and_logarithm(diagonal: np.ndarray, pivots: np.ndarray) -> tuple[Any, Any]:
    exchanges = np.count_nonzero(pivots != np.arange(1, pivots.shape[-1] + 1), axis=-1)
    diagonal = diagonal.astype(np.result_type(diagonal, np.float64))
    is_singular = (diagonal == 0).any(axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        phases = diagonal / abs(diagonal) if diagonal.dtype.kind == "c" else np.sign(diagonal)
        sign, logarithm = (-1) ** exchanges * phases.prod(-1), np.log(abs(diagonal)).sum(-1)
    return np.where(is_singular, 0, sign), np.where(is_singular, -np.inf, logarithm)


@planned
def slogdet(request: Request) -> Call:
    call = start(request, "getrf", "a[...nn]")
    lu = working_copy(call)
    pivots, _ = _getrf(call, lu)
    results = [call.output(call.stack, dtype) for dtype in (call.dtype, real_type(call.dtype))]
    call.inspect(_sign_and_logarithm, lu.diagonal(), pivots, into=results)
    return call


def _check_diagonal(diagonal: np.ndarray) -> None:
    if failure := first_failure((diagonal == 0).any(axis=-1)):
        index, name = failure
        raise LinAlgError(_SINGULAR.format(name=name, order=np.argmin(diagonal[index] != 0) + 1))


@planned
def solve_triangular(
    request: Request, trans: Trans, lower: bool, unit_diagonal: bool, check_finite: bool
) -> Call:
    call = start(request, "trsm", "a[...nn] b[...nr]", check_finite)
    flags, a = triangle_arguments(call, ROW_MAJOR, lower, trans, unit_diagonal)
    x = _right_hand_side(call)
    call.run(ROW_MAJOR, raw.clblasLeft, flags, x.shape[-2:], 1, a, as_matrix(x))
    if x.size and not unit_diagonal:
        call.inspect(_check_diagonal, a.view.diagonal())
    return call
