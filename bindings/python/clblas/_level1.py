"""Level 1: updates of vectors. Those that work element by element take arrays of any shape."""

from __future__ import annotations

from typing import Any

import numpy as np
from pyopencl.array import Array

from ._call import Call, Request
from ._run import planned
from ._signature import Events, Operand, Output, Queue, letter, real_type


@planned
def _swap(request: Request) -> Call:
    call = Call(request, "swap", "-> x[*] y[*]").align()
    return call.run(call.size("n"), call.vector("x"), call.vector("y"))


def swap(x: Output, y: Output, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """Exchanges x and y, and returns both."""
    return _swap((x, y), queue, wait_for)


@planned
def _copy(request: Request, dtype: np.dtype | None) -> Call:
    call = Call(request, "copy", "x[*] -> y[*]?", overwrite=True)
    if dtype is not None:
        if dtype.kind not in ("c" if call.is_complex else "fc") or letter(dtype) == "?":
            raise TypeError(f"x is {call.layouts['x'].dtype}, and cannot be converted to {dtype}")
        call.dtypes["y"] = dtype.newbyteorder("=")
    x = call.view("x")
    if call.is_overwritten("x"):
        x = call.copy(x, call.scratch(x.shape, x.dtype))
    call.copy(x, call.view("y"))
    return call


def copy(x: Operand, y: Output = None, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """y = x, rounded to the type of y. A new y has no gaps, so its get() fetches any view."""
    return _copy((x, y), queue, wait_for, None)


def convert(x: Operand, dtype: Any, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """A copy of x in another precision, rounded to the nearest."""
    return _copy((x, None), queue, wait_for, np.dtype(dtype))


# alpha may be multiplied and divided by scalars that stay on the device.
_QUOTIENT = "numerator", "denominator"


def _scaling(request: Request, routine: str, signature: str) -> tuple[Call, list[Any]]:
    """Starts the plan of scal or axpy, and gives the arguments of its factor."""
    parts = [layout for layout in request.layouts[:2] if layout]
    is_real = ("alpha", "complex") not in request.scalars
    is_real = is_real and all(dtype.kind != "c" for dtype, *_ in parts)
    routine += "Quotient" * bool(parts) + "_by_real" * (is_real and routine == "scal")
    signature = f"numerator[]? denominator[]? {signature}"
    call = Call(request, routine, signature, apart=_QUOTIENT, is_complex=not is_real).align()
    dtype = np.result_type(call.dtype, np.float32)
    call.dtypes.update(dict.fromkeys(_QUOTIENT, real_type(dtype) if "real" in routine else dtype))
    quotient = [call.dense(name) if name in call.layouts else (None, 0) for name in _QUOTIENT]
    return call, [call.scalar("alpha"), *(quotient if parts else ())]


def _stays_on_device(alpha: Array, output: Any) -> bool:
    """Whether alpha can be a numerator. Only its value tells if a complex one suits real arrays."""
    if alpha.shape or not isinstance(output, Array) or alpha.context != output.context:
        return False
    return bool(alpha.dtype.kind != "c" or output.dtype.kind == "c")


@planned
def _scal(request: Request) -> Call:
    call, factor = _scaling(request, "scal", "-> x[*]")
    return call.run(call.size("n"), *factor, call.vector("x", "any"))


def scal(
    alpha: complex, x: Output, *, numerator: Operand = None, denominator: Operand = None,
    queue: Queue = None, wait_for: Events = None,
) -> Any:
    """x *= alpha * numerator / denominator, with no wait for scalars that are on the device.

    It multiplies even by 0, which keeps a NaN and makes one of an infinity.
    """
    if numerator is None and isinstance(alpha, Array) and _stays_on_device(alpha, x):
        alpha, numerator = 1, alpha
    return _scal((numerator, denominator, x), queue, wait_for, alpha=alpha)


@planned
def _axpy(request: Request) -> Call:
    call, factor = _scaling(request, "axpy", "x[*] -> y[*]")
    return call.run(call.size("n"), *factor, call.vector("x"), call.vector("y"))


def axpy(
    alpha: complex, x: Operand, y: Output, *, numerator: Operand = None,
    denominator: Operand = None, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y += alpha * numerator / denominator * x, with no wait for scalars that are on the device."""
    if numerator is None and isinstance(alpha, Array) and _stays_on_device(alpha, y):
        alpha, numerator = 1, alpha
    return _axpy((numerator, denominator, x, y), queue, wait_for, alpha=alpha)


@planned
def _axpby(request: Request) -> Call:
    call = Call(request, "axpby", "x[*] -> y[*]", overwrite=request.is_zero("beta")).align()
    return call.run(
        call.size("n"), call.scalar("alpha"), call.vector("x"),
        call.scalar("beta"), call.vector("y"),
    )


def axpby(
    alpha: complex, x: Operand, beta: complex, y: Output,
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """y = alpha * x + beta * y."""
    return _axpby((x, y), queue, wait_for, alpha=alpha, beta=beta)


@planned
def _rot(request: Request) -> Call:
    call = Call(request, "rot", "-> x[n] y[n]")
    rotation = call.scalar("c", real=True), call.scalar("s", real=True)
    return call.run(call.size("n"), call.vector("x"), call.vector("y"), *rotation)


def rot(
    x: Output, y: Output, c: float, s: float, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """x, y = c*x + s*y, c*y - s*x, for real c and s. Returns both."""
    return _rot((x, y), queue, wait_for, c=c, s=s)


@planned
def _rotg(request: Request) -> Call:
    call = Call(request, "rotg", "a[] b[]", overwrite=True)
    pair = call.result(start="a"), call.result(start="b")
    return call.run(*pair, call.result(real_type(call.dtype)), call.result())


def rotg(a: Operand, b: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """Returns (c, s, r), where c is real, c*a + s*b = r, and c*b = conj(s)*a."""
    r, _, c, s = _rotg((a, b), queue, wait_for)
    return c, s, r


@planned
def _rotm(request: Request) -> Call:
    call = Call(request, "rotm", "param[p] -> x[n] y[n]")
    if call.sizes["p"] != 5:
        raise ValueError(f"param has {call.sizes['p']} elements, but must have 5")
    return call.run(call.size("n"), call.vector("x"), call.vector("y"), call.dense("param"))


def rotm(
    x: Output, y: Output, param: Operand, *, queue: Queue = None, wait_for: Events = None
) -> Any:
    """Applies the modified Givens rotation that rotmg made, and returns x and y."""
    return _rotm((param, x, y), queue, wait_for)


@planned
def _rotmg(request: Request) -> Call:
    call = Call(request, "rotmg", "d1[] d2[] x1[] y1[]")
    copies = [call.result(start=name) for name in ("d1", "d2", "x1")]
    return call.run(*copies, call.dense("y1"), call.result(shape=(5,)))


def rotmg(
    d1: Operand, d2: Operand, x1: Operand, y1: Operand,
    *, queue: Queue = None, wait_for: Events = None,
) -> Any:
    """Makes the modified Givens rotation that zeroes the second element of
    (sqrt(d1)*x1, sqrt(d2)*y1). Returns (param, d1, d2, x1), with their new values."""
    *updated, param = _rotmg((d1, d2, x1, y1), queue, wait_for)
    return param, *updated
