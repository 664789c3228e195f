"""Level 3: products and solutions with a symmetric, Hermitian or triangular matrix."""

from __future__ import annotations

from typing import Any

from ._call import Call, Request
from ._host import level3
from ._launch import Argument
from ._run import planned
from ._signature import (
    Events,
    Operand,
    Output,
    Queue,
    Side,
    Trans,
    diag_flag,
    operated,
    side_flag,
    trans_flag,
    trans_letter,
    uplo_flag,
)


@planned
def _symmetric(request: Request, routine: str, side: Side, lower: bool) -> Call:
    flag, square = side_flag(side)
    signature = f"a[{square}] b[mn] -> c[mn]?"
    call = level3(request, routine, signature, overwrite=request.is_zero("beta"))
    order = call.order("c", "b")
    a = call.matrix("a", order, may_flip=not (routine == "hemm" and call.is_complex))
    return call.run(
        order, flag, uplo_flag(lower, a.flipped), call.size("mn"), call.scalar("alpha"),
        a, call.matrix("b", order), call.scalar("beta"), call.matrix("c", order),
    )


@planned
def _update(request: Request, routine: str, lower: bool, trans: Trans) -> Call:
    names = "ab" if "2" in routine else "a"
    inputs = " ".join(f"{name}[{operated('nk', trans)}]" for name in names)
    call = level3(request, routine, f"{inputs} -> c[nn]?")
    hermitian = routine.startswith("h")
    conjugates = hermitian and call.is_complex
    if call.is_complex and trans_letter(trans) == ("T" if hermitian else "C"):
        raise ValueError(f"trans cannot be {trans!r} in a complex {routine}")
    alpha = call.scalar("alpha", real=routine == "herk")
    beta = call.scalar("beta", real=hermitian)

    # A symmetric matrix is its own transpose, so the call can follow the order of the inputs.
    order = call.order("c", *names) if conjugates else call.order(*names)
    c = call.matrix("c", order, may_flip=not conjugates)
    return call.run(
        order, uplo_flag(lower, c.flipped), trans_flag(trans), call.size("nk"), alpha,
        *(call.matrix(name, order) for name in names), beta, c,
    )


def triangle_arguments(
    call: Call, order: int, lower: bool, trans: Trans, unit_diagonal: bool
) -> tuple[tuple[int, ...], Argument]:
    """The flags for the triangle, the transposition and the diagonal of a, and a itself."""
    a = call.matrix("a", order, may_flip=not (trans_letter(trans) == "C" and call.is_complex))
    return (uplo_flag(lower, a.flipped), trans_flag(trans, a.flipped), diag_flag(unit_diagonal)), a


@planned
def _triangular(
    request: Request, routine: str, side: Side, lower: bool, trans: Trans, unit_diagonal: bool
) -> Call:
    flag, square = side_flag(side)
    call = level3(request, routine, f"a[{square}] -> b[mn]")
    order = call.order("b", "a")
    flags, a = triangle_arguments(call, order, lower, trans, unit_diagonal)
    return call.run(
        order, flag, flags, call.size("mn"), call.scalar("alpha"), a, call.matrix("b", order)
    )


def symm(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    side: Side = "left", lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * a @ b + beta * c, or with a on the right, for a symmetric a."""
    return _symmetric((a, b, c), queue, wait_for, "symm", side, lower, alpha=alpha, beta=beta)


def hemm(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    side: Side = "left", lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * a @ b + beta * c, or with a on the right, for a Hermitian a."""
    return _symmetric((a, b, c), queue, wait_for, "hemm", side, lower, alpha=alpha, beta=beta)


def syrk(
    a: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) @ op(a).T + beta * c, on one triangle."""
    return _update((a, c), queue, wait_for, "syrk", lower, trans, alpha=alpha, beta=beta)


def herk(
    a: Operand, c: Output = None, *, alpha: float = 1, beta: float = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) @ op(a).conj().T + beta * c, on one triangle."""
    return _update((a, c), queue, wait_for, "herk", lower, trans, alpha=alpha, beta=beta)


def syr2k(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = p + p.T + beta * c, where p = alpha * op(a) @ op(b).T, on one triangle."""
    return _update((a, b, c), queue, wait_for, "syr2k", lower, trans, alpha=alpha, beta=beta)


def her2k(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: float = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = p + p.conj().T + beta * c, where p = alpha * op(a) @ op(b).conj().T, on one triangle."""
    return _update((a, b, c), queue, wait_for, "her2k", lower, trans, alpha=alpha, beta=beta)


def trmm(
    a: Operand, b: Output, *, alpha: complex = 1, side: Side = "left", lower: bool = False,
    trans: Trans = "N", unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """b = alpha * op(a) @ b, or with a on the right, for a triangular a."""
    return _triangular(
        (a, b), queue, wait_for, "trmm", side, lower, trans, unit_diagonal, alpha=alpha
    )


def trsm(
    a: Operand, b: Output, *, alpha: complex = 1, side: Side = "left", lower: bool = False,
    trans: Trans = "N", unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """b = alpha * inv(op(a)) @ b, or with a on the right, for a triangular a."""
    return _triangular(
        (a, b), queue, wait_for, "trsm", side, lower, trans, unit_diagonal, alpha=alpha
    )
