"""Level 1: sums, norms and searches. All but the searches take arrays of any shape."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._call import Call, Request
from ._launch import Argument
from ._run import planned
from ._signature import Events, Operand, Queue, real_type


@planned
def _dot(request: Request, routine: str) -> Call:
    call = Call(request, routine, "x[*] y[*]", overwrite=True).align()
    result = call.result(np.result_type(call.dtype, np.float32))
    return call.run(call.size("n"), result, call.vector("x"), call.vector("y"), None)


@planned
def _total(request: Request, routine: str) -> Call:
    call = Call(request, routine, "x[*]", overwrite=True).align()
    dtype = np.result_type(call.dtype, np.float32) if routine == "sum" else real_type(call.dtype)
    return call.run(call.size("n"), call.result(dtype), call.vector("x", "any"), None)


@planned
def _search(request: Request, routine: str) -> Call:
    call = Call(request, routine, "x[n]")
    position = call.scratch((), np.uint32)
    call.run(call.size("n"), Argument(position, 0), call.vector("x", "forward"), None)
    call.copy(position, call.output((), np.int64), addend=-1 if call.sizes["n"] else -2)
    return call


def dot(x: Operand, y: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of x * y, also for matrices. That of float16 arrays is a float32."""
    return _dot((x, y), queue, wait_for, "dot")


dotu = dot


def dotc(x: Operand, y: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of x.conj() * y, as from np.vdot."""
    return _dot((x, y), queue, wait_for, "dotc")


def nrm2(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The Euclidean norm of x, which for a matrix is the Frobenius norm."""
    return _total((x,), queue, wait_for, "nrm2")


def asum(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of abs(x.real) + abs(x.imag)."""
    return _total((x,), queue, wait_for, "asum")


def sum(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The sum of x. That of a float16 array is a float32."""
    return _total((x,), queue, wait_for, "sum")


def iamax(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """The index, from 0, of the first largest abs(x.real) + abs(x.imag), or of the first NaN.

    It is -1 if x is empty.
    """
    return _search((x,), queue, wait_for, "iamax")


def iamin(x: Operand, *, queue: Queue = None, wait_for: Events = None) -> Any:
    """As iamax, for the least abs(x.real) + abs(x.imag)."""
    return _search((x,), queue, wait_for, "iamin")
