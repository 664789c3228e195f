"""Products of general matrices, and of stacks of them."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._call import Call, Request
from ._host import level3
from ._run import planned
from ._signature import (
    Events,
    Operand,
    Output,
    Queue,
    Trans,
    operated,
    trans_flag,
    trans_letter,
    vector_axes,
)


def _multiply(call: Call, output: str, alpha: Any, beta: Any, transes: dict[str, Trans]) -> Call:
    are_halves = all(call.layouts[name].dtype == np.float16 for name in "ab")
    if are_halves and call.dtype == np.float32 and call.has_device_arrays:
        call.routine = "hgemm"  # Shgemm takes the halves as they are
        call.dtypes.update(dict.fromkeys("ab", np.dtype(np.float16)))
    conjugated = [name for name in "ab" if call.is_complex and transes[name] == "C"]
    order = call.order(output, *conjugated)
    a, b = (call.matrix(name, order, may_flip=name not in conjugated) for name in "ab")
    return call.run(
        order, trans_flag(transes["a"], a.flipped), trans_flag(transes["b"], b.flipped),
        call.size("mnk"), alpha, a, b, beta, call.matrix(output, order),
    )


@planned
def _gemm(request: Request, trans_a: Trans, trans_b: Trans) -> Call:
    trans_a, trans_b = trans_letter(trans_a, "trans_a"), trans_letter(trans_b, "trans_b")
    signature = f"a[...{operated('mk', trans_a)}] b[...{operated('kn', trans_b)}] -> c[...mn]?"
    call = level3(request, "gemm", signature, overwrite=request.is_zero("beta"))
    transes = {"a": trans_a, "b": trans_b}
    return _multiply(call, "c", call.scalar("alpha"), call.scalar("beta"), transes)


@planned
def _matmul(request: Request) -> Call:
    m, n = "m" * (len(request.shape(0)) > 1), "n" * (len(request.shape(1)) > 1)
    signature = f"a[...{m}k] b[...k{n}] -> out[...{m}{n}]?"
    call = level3(request, "gemm", signature, overwrite=True)
    # A vector is a matrix of one row or column, which the library hands to gemv.
    if not n:
        call.add_axis("n", -1, "b", "out")
    if not m:
        call.add_axis("m", -2, "a", "out")
    return _multiply(call, "out", 1, 0, {"a": "N", "b": "N"})


@planned
def _gemv(request: Request, trans: Trans) -> Call:
    inner, outer = vector_axes(trans)
    signature = f"a[...mn] x[...{inner}] -> y[...{outer}]?"
    call = Call(request, "gemv", signature, overwrite=request.is_zero("beta"))
    order = call.order("a")
    return call.run(
        order, trans_flag(trans), call.size("mn"), call.scalar("alpha"),
        call.matrix("a", order), call.vector("x"), call.scalar("beta"), call.vector("y"),
    )


def gemm(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    trans_a: Trans = "N", trans_b: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) @ op(b) + beta * c, for matrices or stacks, which broadcast.

    op leaves its matrix alone for "N", transposes it for "T", and also conjugates it for "C".
    """
    return _gemm((a, b, c), queue, wait_for, trans_a, trans_b, alpha=alpha, beta=beta)


def gemv(
    a: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * op(a) @ x + beta * y, for a matrix and vectors, or stacks of them."""
    return _gemv((a, x, y), queue, wait_for, trans, alpha=alpha, beta=beta)


def matmul(
    a: Operand, b: Operand, out: Output = None, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """a @ b, by NumPy's rules for vectors, matrices and stacks. Integers give float64."""
    return _matmul((a, b, out), queue, wait_for)
