"""Sums and products of matrices, element by element. An input may be the output itself."""

from __future__ import annotations

from typing import Any

from ._call import Call, Request
from ._launch import Argument
from ._raw import clblasColumnMajor
from ._run import planned
from ._signature import (
    Events,
    Operand,
    Output,
    Queue,
    Side,
    Trans,
    operated,
    side_flag,
    trans_flag,
    trans_letter,
)


@planned
def _geam(request: Request, trans_a: Trans, trans_b: Trans) -> Call:
    transes = {"a": trans_letter(trans_a, "trans_a"), "b": trans_letter(trans_b, "trans_b")}
    signature = f"a[{operated('mn', trans_a)}] b[{operated('mn', trans_b)}]? -> c[mn]?"
    call = Call(request, "geam", signature, overwrite=True)
    order = call.order("c")

    def term(name: str, scalar: str) -> tuple[int, Any, Argument | tuple[Any, ...]]:
        trans = transes[name]
        if name not in call.layouts:
            return trans_flag("N"), 0, (None, 0, 1)
        may_flip = not (trans == "C" and call.is_complex)
        matrix = call.matrix(name, order, may_flip, may_be_output=trans == "N")
        return trans_flag(trans, matrix.flipped), call.scalar(scalar), matrix

    (flag_a, *a), (flag_b, *b) = term("a", "alpha"), term("b", "beta")
    return call.run(order, flag_a, flag_b, call.size("mn"), *a, *b, call.matrix("c", order))


def geam(
    a: Operand, b: Operand = None, c: Output = None, *, alpha: complex = 1, beta: complex = 1,
    trans_a: Trans = "N", trans_b: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) + beta * op(b). Without b, it scales, transposes or conjugates a."""
    return _geam((a, b, c), queue, wait_for, trans_a, trans_b, alpha=alpha, beta=beta)


@planned
def _hadamard(request: Request) -> Call:
    call = Call(request, "hadamard", "a[*] b[*] -> c[*]?", overwrite=request.is_zero("beta"))
    if len(shape := call.view("c").shape) == 2:
        order = call.order("c")
        a, b, c = (call.matrix(name, order, may_be_output=True) for name in "abc")
    else:  # A vector is a matrix of one row, whose leading dimension is the increment.
        order, shape = clblasColumnMajor, (1, *call.align().size("n"))
        a, b, c = (call.vector(name, "forward", may_be_output=True) for name in "abc")
    return call.run(order, shape, call.scalar("alpha"), a, b, call.scalar("beta"), c)


def hadamard(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * a * b + beta * c, for arrays of any one shape."""
    return _hadamard((a, b, c), queue, wait_for, alpha=alpha, beta=beta)


@planned
def _dgmm(request: Request, side: Side) -> Call:
    flag, square = side_flag(side)
    call = Call(request, "dgmm", f"a[mn] x[{square[0]}] -> c[mn]?", overwrite=True)
    order = call.order("c", "a")
    return call.run(
        order, flag, call.size("mn"), call.matrix("a", order, may_be_output=True),
        call.vector("x"), call.matrix("c", order),
    )


def dgmm(
    a: Operand, x: Operand, c: Output = None, *, side: Side = "left",
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = diag(x) @ a, or a @ diag(x) on the right."""
    return _dgmm((a, x, c), queue, wait_for, side)
