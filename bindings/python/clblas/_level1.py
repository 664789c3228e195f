"""Level 1: vectors."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._call import Call
from ._signature import Events, Operand, Output, Queue, as_number


def swap(x: Output, y: Output, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """Exchanges x and y, and returns both."""
    call = Call("swap", "-> x[n] y[n]", (x, y), queue, wait_for)
    return call.run(call.size("n"), call.vector("x"), call.vector("y"))


def scal(alpha: complex, x: Output, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """x *= alpha. It multiplies even by 0, which keeps a NaN and makes one of an infinity."""
    alpha = as_number("alpha", alpha)
    routine = "scal" if alpha.imag else "scal_by_real"
    call = Call(routine, "-> x[n]", (x,), queue, wait_for, alpha=alpha)
    return call.run(call.size("n"), call.scalar("alpha"), call.vector("x", "any"))


def copy(x: Operand, y: Output = None, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """y = x."""
    call = Call("copy", "x[n] -> y[n]?", (x, y), queue, wait_for, overwrite=True)
    return call.run(call.size("n"), call.vector("x"), call.vector("y"))


def axpy(
    alpha: complex, x: Operand, y: Output, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """y += alpha * x."""
    call = Call("axpy", "x[n] -> y[n]", (x, y), queue, wait_for, alpha=alpha)
    return call.run(call.size("n"), call.scalar("alpha"), call.vector("x"), call.vector("y"))


def _dot(routine: str, x: Operand, y: Operand, queue: Queue, wait_for: Events) -> Any:
    call = Call(routine, "x[n] y[n]", (x, y), queue, wait_for, overwrite=True)
    result = call.result(np.result_type(call.dtype, np.float32))
    return call.run(call.size("n"), result, call.vector("x"), call.vector("y"), None)


def dot(x: Operand, y: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of x * y. That of float16 vectors is a float32."""
    return _dot("dot", x, y, queue, wait_for)


dotu = dot


def dotc(x: Operand, y: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of x.conj() * y."""
    return _dot("dotc", x, y, queue, wait_for)


def _real_type(call: Call) -> np.dtype:
    return np.result_type(np.finfo(call.dtype).dtype, np.float32)


def _norm(routine: str, x: Operand, queue: Queue, wait_for: Events) -> Any:
    call = Call(routine, "x[n]", (x,), queue, wait_for, overwrite=True)
    return call.run(call.size("n"), call.result(_real_type(call)), call.vector("x", "any"), None)


def nrm2(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The Euclidean norm of x."""
    return _norm("nrm2", x, queue, wait_for)


def asum(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of abs(x.real) + abs(x.imag)."""
    return _norm("asum", x, queue, wait_for)


def iamax(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The index, from 0, of the first largest abs(x.real) + abs(x.imag), or of the first NaN.

    It is -1 if x is empty.
    """
    call = Call("iamax", "x[n]", (x,), queue, wait_for, overwrite=True)
    position = call.run(call.size("n"), call.result(np.uint32), call.vector("x", "forward"), None)
    return position.astype(np.int64) - (1 if call.sizes["n"] else 2)


def rot(
    x: Output, y: Output, c: float, s: float, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """x, y = c*x + s*y, c*y - s*x, for real c and s. Returns both."""
    call = Call("rot", "-> x[n] y[n]", (x, y), queue, wait_for, c=c, s=s)
    rotation = call.scalar("c", real=True), call.scalar("s", real=True)
    return call.run(call.size("n"), call.vector("x"), call.vector("y"), rotation)


def rotg(a: Operand, b: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """Returns (c, s, r), where c is real, c*a + s*b = r, and c*b = conj(s)*a."""
    call = Call("rotg", "a[] b[]", (a, b), queue, wait_for, overwrite=True)
    pair = call.result(start="a"), call.result(start="b")
    r, _, c, s = call.run(*pair, call.result(_real_type(call)), call.result())
    return c, s, r


def rotm(
    x: Output, y: Output, param: Operand, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """Applies the modified Givens rotation that rotmg made, and returns x and y."""
    call = Call("rotm", "param[p] -> x[n] y[n]", (param, x, y), queue, wait_for)
    if call.sizes["p"] != 5:
        raise ValueError(f"param has {call.sizes['p']} elements, but must have 5")
    return call.run(call.size("n"), call.vector("x"), call.vector("y"), call.dense("param"))


def rotmg(
    d1: Operand, d2: Operand, x1: Operand, y1: Operand,
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """Makes the modified Givens rotation that zeroes the second element of
    (sqrt(d1)*x1, sqrt(d2)*y1). Returns (param, d1, d2, x1), with their new values."""
    call = Call("rotmg", "d1[] d2[] x1[] y1[]", (d1, d2, x1, y1), queue, wait_for)
    copies = [call.result(start=name) for name in ("d1", "d2", "x1")]
    *updated, param = call.run(*copies, call.dense("y1"), call.result(shape=(5,)))
    return param, *updated
