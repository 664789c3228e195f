"""Level 2: products and solutions with a structured matrix.

As in SciPy, a band matrix `ab` holds a[i, j] in ab[ku + i - j, j], where ku counts the
stored diagonals above the main one; and a packed matrix `ap` is one triangle, column by
column.
"""

from __future__ import annotations

from typing import Any

from ._call import Call, Request
from ._raw import clblasColumnMajor
from ._run import planned
from ._signature import (
    Events,
    Operand,
    Output,
    Queue,
    Trans,
    diag_flag,
    trans_flag,
    uplo_flag,
    vector_axes,
)


def square_parameter(routine: str) -> str:
    """The second letter of a routine's name tells how its n by n matrix is stored."""
    return {"b": "ab[wn]", "p": "ap[p]"}.get(routine[1], "a[nn]")


def square_arguments(call: Call) -> tuple[int, tuple[int, ...], Any]:
    """The order, the sizes and the matrix, for a call with a square_parameter."""
    n = call.sizes["n"]
    if "ab" in call.parameters:
        if not call.sizes["w"]:
            raise ValueError("ab must have a row for the main diagonal")
        sizes = *call.size("n"), call.sizes["w"] - 1
        return clblasColumnMajor, sizes, call.matrix("ab", clblasColumnMajor)
    if "ap" in call.parameters:
        count = n * (n + 1) // 2
        if call.sizes.setdefault("p", count) != count:
            raise ValueError(f"ap has {call.sizes['p']} elements, but order {n} needs {count}")
        return clblasColumnMajor, call.size("n"), call.dense("ap")
    order = call.order("a")
    return order, call.size("n"), call.matrix("a", order)


@planned
def _band(request: Request, kl: int, ku: int, m: int | None, trans: Trans) -> Call:
    inner, outer = vector_axes(trans)
    signature = f"ab[wn] x[{inner}] -> y[{outer}]?"
    call = Call(request, "gbmv", signature, overwrite=request.is_zero("beta"))
    if min(kl, ku) < 0 or kl + ku + 1 != call.sizes["w"]:
        raise ValueError(f"ab has {call.sizes['w']} rows, which does not suit {kl = } and {ku = }")
    rows = call.sizes.setdefault("m", call.sizes["n"] if m is None else m)
    if rows < 0 or m not in (None, rows):
        raise ValueError(f"{m = }, which is not the length of {'x' if inner == 'm' else 'y'}")
    return call.run(
        clblasColumnMajor, trans_flag(trans), call.size("mn"), kl, ku, call.scalar("alpha"),
        call.matrix("ab", clblasColumnMajor), call.vector("x"),
        call.scalar("beta"), call.vector("y"),
    )


@planned
def _symmetric(request: Request, routine: str, lower: bool) -> Call:
    signature = f"{square_parameter(routine)} x[n] -> y[n]?"
    call = Call(request, routine, signature, overwrite=request.is_zero("beta"))
    order, sizes, a = square_arguments(call)
    return call.run(
        order, uplo_flag(lower), sizes, call.scalar("alpha"), a, call.vector("x"),
        call.scalar("beta"), call.vector("y"),
    )


@planned
def _triangular(
    request: Request, routine: str, lower: bool, trans: Trans, unit_diagonal: bool
) -> Call:
    call = Call(request, routine, f"{square_parameter(routine)} -> x[n]")
    flags = uplo_flag(lower), trans_flag(trans), diag_flag(unit_diagonal)
    order, sizes, a = square_arguments(call)
    scratch = (None,) if routine.endswith("mv") else ()
    return call.run(order, flags, sizes, a, call.vector("x"), scratch)


def gbmv(
    ab: Operand, x: Operand, y: Output = None, *, kl: int, ku: int, m: int | None = None,
    alpha: complex = 1, beta: complex = 0, trans: Trans = "N",
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * op(a) @ x + beta * y, for a band matrix of m rows, with kl diagonals
    below the main one and ku above. If neither m nor a vector tells, it is square."""
    return _band((ab, x, y), queue, wait_for, kl, ku, m, trans, alpha=alpha, beta=beta)


def symv(
    a: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * a @ x + beta * y, for a real symmetric matrix, of which one triangle is read."""
    return _symmetric((a, x, y), queue, wait_for, "symv", lower, alpha=alpha, beta=beta)


def hemv(
    a: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * a @ x + beta * y, for a Hermitian matrix, of which one triangle is read."""
    return _symmetric((a, x, y), queue, wait_for, "hemv", lower, alpha=alpha, beta=beta)


def sbmv(
    ab: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * a @ x + beta * y, for a real symmetric band matrix."""
    return _symmetric((ab, x, y), queue, wait_for, "sbmv", lower, alpha=alpha, beta=beta)


def hbmv(
    ab: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * a @ x + beta * y, for a Hermitian band matrix."""
    return _symmetric((ab, x, y), queue, wait_for, "hbmv", lower, alpha=alpha, beta=beta)


def spmv(
    ap: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * a @ x + beta * y, for a packed real symmetric matrix."""
    return _symmetric((ap, x, y), queue, wait_for, "spmv", lower, alpha=alpha, beta=beta)


def hpmv(
    ap: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * a @ x + beta * y, for a packed Hermitian matrix."""
    return _symmetric((ap, x, y), queue, wait_for, "hpmv", lower, alpha=alpha, beta=beta)


def trmv(
    a: Operand, x: Output, *, lower: bool = False, trans: Trans = "N",
    unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x = op(a) @ x, for a triangular matrix."""
    return _triangular((a, x), queue, wait_for, "trmv", lower, trans, unit_diagonal)


def trsv(
    a: Operand, x: Output, *, lower: bool = False, trans: Trans = "N",
    unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x = inv(op(a)) @ x, for a triangular matrix."""
    return _triangular((a, x), queue, wait_for, "trsv", lower, trans, unit_diagonal)


def tbmv(
    ab: Operand, x: Output, *, lower: bool = False, trans: Trans = "N",
    unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x = op(a) @ x, for a triangular band matrix."""
    return _triangular((ab, x), queue, wait_for, "tbmv", lower, trans, unit_diagonal)


def tbsv(
    ab: Operand, x: Output, *, lower: bool = False, trans: Trans = "N",
    unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x = inv(op(a)) @ x, for a triangular band matrix."""
    return _triangular((ab, x), queue, wait_for, "tbsv", lower, trans, unit_diagonal)


def tpmv(
    ap: Operand, x: Output, *, lower: bool = False, trans: Trans = "N",
    unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x = op(a) @ x, for a packed triangular matrix."""
    return _triangular((ap, x), queue, wait_for, "tpmv", lower, trans, unit_diagonal)


def tpsv(
    ap: Operand, x: Output, *, lower: bool = False, trans: Trans = "N",
    unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x = inv(op(a)) @ x, for a packed triangular matrix."""
    return _triangular((ap, x), queue, wait_for, "tpsv", lower, trans, unit_diagonal)
