"""Level 2: updates of rank 1 and 2."""

from __future__ import annotations

from typing import Any

from ._call import Call
from ._level2 import square_arguments, square_parameter
from ._signature import Events, Operand, Output, Queue, uplo_flag


def _general(
    routine: str, operands: tuple[Any, ...], alpha: complex, queue: Queue, wait_for: Events
) -> Any:
    call = Call(routine, "x[m] y[n] -> a[mn]?", operands, queue, wait_for, alpha=alpha)
    order = call.order("a")
    return call.run(
        order, call.size("mn"), call.scalar("alpha"), call.vector("x"), call.vector("y"),
        call.matrix("a", order),
    )


def _symmetric(
    routine: str, operands: tuple[Any, ...], alpha: complex, lower: bool,
    queue: Queue, wait_for: Events,
) -> Any:
    vectors = "xy"[: len(operands) - 1]
    signature = f"{' '.join(name + '[n]' for name in vectors)} -> {square_parameter(routine)}?"
    call = Call(routine, signature, operands, queue, wait_for, alpha=alpha)
    factor = call.scalar("alpha", real=vectors == "x")
    order, sizes, a = square_arguments(call)
    return call.run(order, uplo_flag(lower), sizes, factor, *map(call.vector, vectors), a)


def ger(
    x: Operand, y: Operand, a: Output = None, *, alpha: complex = 1,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, y)."""
    return _general("ger", (x, y, a), alpha, queue, wait_for)


geru = ger


def gerc(
    x: Operand, y: Operand, a: Output = None, *, alpha: complex = 1,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, y.conj())."""
    return _general("gerc", (x, y, a), alpha, queue, wait_for)


def syr(
    x: Operand, a: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, x), on one triangle of a real matrix."""
    return _symmetric("syr", (x, a), alpha, lower, queue, wait_for)


def her(
    x: Operand, a: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, x.conj()), on one triangle."""
    return _symmetric("her", (x, a), alpha, lower, queue, wait_for)


def spr(
    x: Operand, ap: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """syr for a packed matrix."""
    return _symmetric("spr", (x, ap), alpha, lower, queue, wait_for)


def hpr(
    x: Operand, ap: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """her for a packed matrix."""
    return _symmetric("hpr", (x, ap), alpha, lower, queue, wait_for)


def syr2(
    x: Operand, y: Operand, a: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += p + p.T, where p = alpha * outer(x, y), on one triangle of a real matrix."""
    return _symmetric("syr2", (x, y, a), alpha, lower, queue, wait_for)


def her2(
    x: Operand, y: Operand, a: Output = None, *, alpha: complex = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += p + p.conj().T, where p = alpha * outer(x, y.conj()), on one triangle."""
    return _symmetric("her2", (x, y, a), alpha, lower, queue, wait_for)


def spr2(
    x: Operand, y: Operand, ap: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """syr2 for a packed matrix."""
    return _symmetric("spr2", (x, y, ap), alpha, lower, queue, wait_for)


def hpr2(
    x: Operand, y: Operand, ap: Output = None, *, alpha: complex = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """her2 for a packed matrix."""
    return _symmetric("hpr2", (x, y, ap), alpha, lower, queue, wait_for)
