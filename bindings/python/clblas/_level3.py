"""Level 3: products and solutions with a symmetric, Hermitian or triangular matrix."""

from __future__ import annotations

from typing import Any

from ._call import Call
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
    uplo_flag,
)


def _symmetric(
    routine: str, operands: tuple[Any, ...], alpha: complex, beta: complex, side: Side,
    lower: bool, queue: Queue, wait_for: Events,
) -> Any:
    flag, square = side_flag(side)
    signature = f"a[{square}] b[mn] -> c[mn]?"
    call = Call(routine, signature, operands, queue, wait_for, alpha=alpha, beta=beta)
    order = call.order("c", "b")
    a = call.matrix("a", order, may_flip=not (routine == "hemm" and call.is_complex))
    return call.run(
        order, flag, uplo_flag(lower, a.flipped), call.size("mn"), call.scalar("alpha"),
        a, call.matrix("b", order), call.scalar("beta"), call.matrix("c", order),
    )


def _update(
    routine: str, operands: tuple[Any, ...], alpha: complex, beta: complex, lower: bool,
    trans: Trans, queue: Queue, wait_for: Events,
) -> Any:
    names = "ab"[: len(operands) - 1]
    inputs = " ".join(f"{name}[{operated('nk', trans)}]" for name in names)
    call = Call(routine, f"{inputs} -> c[nn]?", operands, queue, wait_for, alpha=alpha, beta=beta)
    hermitian = routine.startswith("h")
    conjugates = hermitian and call.is_complex
    if call.is_complex and trans == ("T" if hermitian else "C"):
        raise ValueError(f"trans cannot be {trans!r} in a complex {routine}")
    alpha = call.scalar("alpha", real=routine == "herk")
    beta = call.scalar("beta", real=hermitian)

    # A symmetric matrix is its own transpose, so c can follow the order of the inputs.
    order = call.order("c", *names) if conjugates else call.order(*names)
    c = call.matrix("c", order, may_flip=not conjugates)
    return call.run(
        order, uplo_flag(lower, c.flipped), trans_flag(trans), call.size("nk"), alpha,
        *(call.matrix(name, order) for name in names), beta, c,
    )


def _triangular(
    routine: str, operands: tuple[Any, ...], alpha: complex, side: Side, lower: bool,
    trans: Trans, unit_diagonal: bool, queue: Queue, wait_for: Events,
) -> Any:
    flag, square = side_flag(side)
    call = Call(routine, f"a[{square}] -> b[mn]", operands, queue, wait_for, alpha=alpha)
    order = call.order("b", "a")
    a = call.matrix("a", order, may_flip=not (trans == "C" and call.is_complex))
    return call.run(
        order, flag, uplo_flag(lower, a.flipped), trans_flag(trans, a.flipped),
        diag_flag(unit_diagonal), call.size("mn"), call.scalar("alpha"), a,
        call.matrix("b", order),
    )


def symm(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    side: Side = "left", lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * a @ b + beta * c, or with a on the right, for a symmetric a."""
    return _symmetric("symm", (a, b, c), alpha, beta, side, lower, queue, wait_for)


def hemm(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    side: Side = "left", lower: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * a @ b + beta * c, or with a on the right, for a Hermitian a."""
    return _symmetric("hemm", (a, b, c), alpha, beta, side, lower, queue, wait_for)


def syrk(
    a: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) @ op(a).T + beta * c, on one triangle."""
    return _update("syrk", (a, c), alpha, beta, lower, trans, queue, wait_for)


def herk(
    a: Operand, c: Output = None, *, alpha: float = 1, beta: float = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) @ op(a).conj().T + beta * c, on one triangle."""
    return _update("herk", (a, c), alpha, beta, lower, trans, queue, wait_for)


def syr2k(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = p + p.T + beta * c, where p = alpha * op(a) @ op(b).T, on one triangle."""
    return _update("syr2k", (a, b, c), alpha, beta, lower, trans, queue, wait_for)


def her2k(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: float = 0,
    lower: bool = False, trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = p + p.conj().T + beta * c, where p = alpha * op(a) @ op(b).conj().T, on one triangle."""
    return _update("her2k", (a, b, c), alpha, beta, lower, trans, queue, wait_for)


def trmm(
    a: Operand, b: Output, *, alpha: complex = 1, side: Side = "left", lower: bool = False,
    trans: Trans = "N", unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """b = alpha * op(a) @ b, or with a on the right, for a triangular a."""
    return _triangular("trmm", (a, b), alpha, side, lower, trans, unit_diagonal, queue, wait_for)


def trsm(
    a: Operand, b: Output, *, alpha: complex = 1, side: Side = "left", lower: bool = False,
    trans: Trans = "N", unit_diagonal: bool = False, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """b = alpha * inv(op(a)) @ b, or with a on the right, for a triangular a."""
    return _triangular("trsm", (a, b), alpha, side, lower, trans, unit_diagonal, queue, wait_for)
