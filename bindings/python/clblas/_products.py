"""Products of general matrices, and of stacks of them."""

from __future__ import annotations

from typing import Any

import numpy as np
from pyopencl.array import Array

from ._call import Call
from ._signature import (
    Events,
    Operand,
    Output,
    Queue,
    Trans,
    as_array,
    match,
    operated,
    parse,
    trans_flag,
    vector_axes,
)


def _is_zero(beta: complex) -> bool:
    return not isinstance(beta, (Array, np.ndarray)) and beta == 0


def gemm(
    a: Operand, b: Operand, c: Output = None, *, alpha: complex = 1, beta: complex = 0,
    trans_a: Trans = "N", trans_b: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """c = alpha * op(a) @ op(b) + beta * c, for matrices or stacks, which broadcast.

    op leaves its matrix alone for "N", transposes it for "T", and also conjugates it for "C".
    """
    signature = f"a[...{operated('mk', trans_a)}] b[...{operated('kn', trans_b)}] -> c[...mn]?"
    call = Call(
        "gemm", signature, (a, b, c), queue, wait_for,
        overwrite=_is_zero(beta), alpha=alpha, beta=beta,
    )
    transes = {"a": trans_a, "b": trans_b}
    conjugated = [name for name in "ab" if call.is_complex and transes[name] == "C"]
    order = call.order("c", *conjugated)
    left, right = (call.matrix(name, order, may_flip=name not in conjugated) for name in "ab")
    return call.run(
        order, trans_flag(trans_a, left.flipped), trans_flag(trans_b, right.flipped),
        call.size("mnk"), call.scalar("alpha"), left, right,
        call.scalar("beta"), call.matrix("c", order),
    )


def gemv(
    a: Operand, x: Operand, y: Output = None, *, alpha: complex = 1, beta: complex = 0,
    trans: Trans = "N", queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * op(a) @ x + beta * y, for a matrix and vectors, or stacks of them."""
    inner, outer = vector_axes(trans)
    call = Call(
        "gemv", f"a[...mn] x[...{inner}] -> y[...{outer}]?", (a, x, y), queue, wait_for,
        overwrite=_is_zero(beta), alpha=alpha, beta=beta,
    )
    order = call.order("a")
    return call.run(
        order, trans_flag(trans), call.size("mn"), call.scalar("alpha"),
        call.matrix("a", order), call.vector("x"), call.scalar("beta"), call.vector("y"),
    )


def matmul(
    a: Operand, b: Operand, out: Output = None, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """a @ b, by NumPy's rules for vectors, matrices and stacks. Integers give float64."""
    a, b = (x if isinstance(x, Array) else np.asarray(x) for x in (a, b))
    stack = _matmul_stack(a, b, out)
    where: dict[str, Any] = {"queue": queue, "wait_for": wait_for}
    if not stack and a.ndim != b.ndim:
        return gemv(a, b, out, **where) if b.ndim == 1 else gemv(b.T, a, out, **where)

    # Otherwise a vector is a matrix of one row or column, which the result loses again.
    rows, columns = (slice(None) if x.ndim > 1 else None for x in (a, b))
    a, b = a if rows else a[None], b if columns else b[:, None]
    if out is not None:
        gemm(a, b, out[(slice(None),) * len(stack) + (rows, columns)], **where)
        return out
    result = gemm(a, b, **where)[..., rows or 0, columns or 0]
    return result[()] if isinstance(result, np.ndarray) else result


def _matmul_stack(a: Any, b: Any, out: Any) -> tuple[int, ...]:
    """Checks the caller's own shapes, before they are rearranged."""
    m, n = "m" * (a.ndim > 1), "n" * (b.ndim > 1)
    parameters = parse(f"a[...{m}k] b[...k{n}] -> out[...{m}{n}]")
    arrays = {"a": a, "b": b}
    if out is not None:
        arrays["out"] = as_array(parameters[2], out)
    return match(parameters, arrays)[1]
