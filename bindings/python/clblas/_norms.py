"""The plans of norms."""

from __future__ import annotations

import math
import numbers
import operator
from typing import Any

import numpy as np

from ._call import Call, Request
from ._kernels import Kernel
from ._launch import Argument
from ._plan import Plan
from ._run import planned
from ._signature import real_type
from ._view import View

_SHARE = 128  # the most elements that a work-item takes


def vector_norms(plan: Plan, x: View, p: float, target: View | None = None) -> View:
    """The p-norms along the last axis. That of a long vector is the norm of its shares' norms."""
    dtype, (*others, length) = real_type(x.dtype), x.shape
    if not length:
        if p < 0:
            raise ValueError(f"an empty vector has no norm of order {p}")
        return plan.clear(target or plan.scratch(tuple(others), dtype))
    shares = -(-length // _SHARE)
    if shares == 1:
        norms = (target or plan.scratch(tuple(others), dtype)).expand(-1)
    else:
        norms = plan.scratch((*others, shares), dtype)
    if norms.size:
        labels = (0,) * len(others) + (1,)
        arguments = *map(np.int64, (length, x.strides[-1], shares)), dtype.type(p)
        starts = x.cut(-1, 0, 1).broadcast(norms.shape)
        plan.steps.append(Kernel("norm", starts, norms, labels, arguments))
    return norms.stack(1) if shares == 1 else vector_norms(plan, norms, p or 1, target)


def _passes(order: Any, rank: int) -> list[tuple[int, float]]:
    """A norm as vector norms: which of its axes each runs along, and its order."""
    if order is None or (rank == 2 and order in ("fro", "f")):
        return [(axis, 2) for axis in range(rank)]
    if rank == 1 and isinstance(order, numbers.Real):
        return [(0, float(order))]
    if rank == 2 and order in (1, -1, math.inf, -math.inf):
        summed = 0 if abs(order) == 1 else 1
        return [(summed, 1), (1 - summed, math.copysign(math.inf, order))]
    if rank == 2 and order in (2, -2, "nuc"):
        raise NotImplementedError(f"ord={order!r} needs an SVD, which clblas does not have")
    raise ValueError(f"ord is {order!r}, which is no norm of a {['vector', 'matrix'][rank - 1]}")


def _axes(axis: Any, ndim: int) -> list[int]:
    given = range(ndim) if axis is None else axis if isinstance(axis, tuple) else [axis]
    axes = [operator.index(a) % ndim for a in given if -ndim <= a < ndim]
    if len(given) not in (1, 2) or len(set(axes)) != len(given):
        raise ValueError(f"x has {ndim} axes, so axis must name one or two of them, but is {axis}")
    return axes


@planned
def norm(request: Request, order: Any, axis: Any, keepdims: bool) -> Call:
    call = Call(request, "nrm2", "x[*]")
    shape, dtype = request.shape(0), real_type(call.dtype)
    if axis is None and (order is None or (order, len(shape)) in ((2, 1), ("fro", 2))):
        result = call.output((1,) * len(shape) * keepdims, dtype).transpose(())
        return call.align().run(call.size("n"), Argument(result, 0), call.vector("x", "any"), None)

    axes = _axes(axis, len(shape))
    others = [a for a in range(len(shape)) if a not in axes]
    kept = tuple(1 if a in axes else n for a, n in enumerate(shape) if keepdims or a in others)
    result = call.output(kept, dtype)
    passes = _passes(order, len(axes))
    x = call.converted("x").transpose([*others, *(axes[a] for a, _ in reversed(passes))])
    for _, p in passes[:-1]:
        x = vector_norms(call, x, p)
    vector_norms(call, x, passes[-1][1], result.transpose(others) if keepdims else result)
    return call
