"""Level 2: updates of rank 1 and 2."""

from __future__ import annotations

from typing import Any

from ._call import Call, Request
from ._level2 import square_arguments, square_parameter
from ._run import planned
from ._signature import Events, Operand, Output, Queue, uplo_flag


@planned
def _general(request: Request, routine: str) -> Call:
    call = Call(request, routine, "x[m] y[n] -> a[mn]?")
    order = call.order("a")
    return call.run(
        order, call.size("mn"), call.scalar("alpha"), call.vector("x"), call.vector("y"),
        call.matrix("a", order),
    )


@planned
def _symmetric(request: Request, routine: str, lower: bool) -> Call:
    vectors = "xy" if routine.endswith("2") else "x"
    signature = f"{' '.join(name + '[n]' for name in vectors)} -> {square_parameter(routine)}?"
    call = Call(request, routine, signature)
    alpha = call.scalar("alpha", real=vectors == "x")
    order, sizes, a = square_arguments(call)
    return call.run(order, uplo_flag(lower), sizes, alpha, *map(call.vector, vectors), a)


def ger(
    x: Operand, y: Operand, a: Output = None, *, alpha: complex = 1,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, y)."""
    return _general((x, y, a), queue, wait_for, "ger", alpha=alpha)


geru = ger


def gerc(
    x: Operand, y: Operand, a: Output = None, *, alpha: complex = 1,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, y.conj())."""
    return _general((x, y, a), queue, wait_for, "gerc", alpha=alpha)


def syr(
    x: Operand, a: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, x), on one triangle of a real matrix."""
    return _symmetric((x, a), queue, wait_for, "syr", lower, alpha=alpha)


def her(
    x: Operand, a: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += alpha * outer(x, x.conj()), on one triangle."""
    return _symmetric((x, a), queue, wait_for, "her", lower, alpha=alpha)


def spr(
    x: Operand, ap: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """syr for a packed matrix."""
    return _symmetric((x, ap), queue, wait_for, "spr", lower, alpha=alpha)


def hpr(
    x: Operand, ap: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """her for a packed matrix."""
    return _symmetric((x, ap), queue, wait_for, "hpr", lower, alpha=alpha)


def syr2(
    x: Operand, y: Operand, a: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += p + p.T, where p = alpha * outer(x, y), on one triangle of a real matrix."""
    return _symmetric((x, y, a), queue, wait_for, "syr2", lower, alpha=alpha)


def her2(
    x: Operand, y: Operand, a: Output = None, *, alpha: complex = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """a += p + p.conj().T, where p = alpha * outer(x, y.conj()), on one triangle."""
    return _symmetric((x, y, a), queue, wait_for, "her2", lower, alpha=alpha)


def spr2(
    x: Operand, y: Operand, ap: Output = None, *, alpha: float = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """syr2 for a packed matrix."""
    return _symmetric((x, y, ap), queue, wait_for, "spr2", lower, alpha=alpha)


def hpr2(
    x: Operand, y: Operand, ap: Output = None, *, alpha: complex = 1, lower: bool = False,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """her2 for a packed matrix."""
    return _symmetric((x, y, ap), queue, wait_for, "hpr2", lower, alpha=alpha)
