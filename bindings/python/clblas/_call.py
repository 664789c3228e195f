"""One call of a routine, from the caller's arrays to its results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from pyopencl.array import Array

from . import _raw as raw
from ._device import Chain, default_queue
from ._library import library
from ._signature import Events, Queue, as_array, as_number, match, parse, precision
from ._view import ORDERS, Shape, View, batches, transposed, view_of

ROW_MAJOR = raw.clblasRowMajor


@dataclass
class Argument:
    """An operand as C takes it: a buffer, an offset, and any increment or leading dimension."""

    view: View
    offset: int
    step: int | None = None
    flipped: bool = False  # whether a matrix is in the other order, so that C sees its transpose

    def spread(self, start: int = 0) -> tuple[int, ...]:
        place = self.view.buffer.int_ptr, self.offset + start
        return place if self.step is None else (*place, self.step)


def _spread(argument: Any) -> tuple[Any, ...]:
    if isinstance(argument, Argument):
        return argument.spread()
    return argument if isinstance(argument, tuple) else (argument,)


class Call:
    """Checks the operands, presents each in a form that BLAS takes, and returns results.

    The operands come in the order of the signature. `overwrite` says that the outputs'
    old values do not matter. An operand that BLAS cannot use where it lies is staged
    in a copy, and one that is empty is replaced by zeros, so routines need no cases.
    """

    def __init__(
        self, routine: str, signature: str, operands: Sequence[Any],
        queue: Queue, wait_for: Events, *, overwrite: bool = False, **scalars: Any,
    ) -> None:
        self.parameters = {p.name: p for p in parse(signature)}
        self.given = dict(zip(self.parameters, operands))
        self.arrays = {
            name: as_array(p, self.given[name])
            for name, p in self.parameters.items()
            if self.given[name] is not None or not p.is_optional
        }
        self.outputs = [name for name, p in self.parameters.items() if p.is_output]
        self.overwrite = overwrite
        self.sizes, self.stack = match(parse(signature), self.arrays)
        self.scalars = {name: as_number(name, value) for name, value in scalars.items()}
        self._choose_precision(routine + "StridedBatched" * bool(self.stack))
        self._choose_queue(queue, wait_for)
        self.views = {name: self._place(name) for name in self.arrays}
        self.staged: dict[str, View] = {}
        if "alpha" in scalars and not all(self.sizes.values()):
            self.scalars["alpha"] = 0  # the sum has no terms

    def _choose_precision(self, routine: str) -> None:
        dtypes = tuple(array.dtype for array in self.arrays.values())
        is_complex = any(number.imag for number in self.scalars.values())
        self.dtype, self.function = precision(routine, dtypes, is_complex)
        self.is_complex = self.dtype.kind == "c"
        for name in self.outputs:
            dtype = self.arrays[name].dtype if name in self.arrays else self.dtype
            if dtype.kind not in ("c" if self.is_complex else "f"):
                raise TypeError(f"{name} is {dtype}, and cannot hold a {self.dtype} result")

    def _choose_queue(self, queue: Queue, wait_for: Events) -> None:
        self.resident = {n: a for n, a in self.arrays.items() if isinstance(a, Array)}
        arrays = list(self.resident.values())
        if queue is None:  # outputs are last
            queues = (array.queue for array in reversed(arrays) if array.queue)
            queue = next(queues, None) if arrays else default_queue()
        if queue is None:
            raise ValueError("none of the arrays has a queue, so pass one as queue")
        events = [event for array in arrays for event in array.events]
        self.chain = Chain(queue, [*(wait_for or ()), *events])
        self.allocator = arrays[0].allocator if arrays else None
        for name, array in self.resident.items():
            if array.context != self.chain.context:
                raise ValueError(f"{name} and the queue belong to different contexts")

    def _place(self, name: str) -> View:
        """Finds or puts an operand on the device."""
        array, is_output = self.arrays[name], name in self.outputs
        if not array.size:
            return self._new(array.shape, self.dtype)
        if name in self.resident:
            view = view_of(array, name)
        else:
            view = View(None, array.dtype, 0, array.shape, array.strides)
        if is_output and view.repeats():
            raise ValueError(f"{name} is written to, but its elements overlap one another")
        if name in self.resident:
            return view
        if is_output and self.overwrite:
            return self.chain.empty(array.shape, self.dtype)
        return self.chain.upload(array, self.dtype)

    def _new(self, shape: Shape, dtype: np.dtype, order: int = ROW_MAJOR) -> View:
        view = self.chain.empty(tuple(n or 1 for n in shape), dtype, order, self.allocator)
        if not (self.overwrite and all(shape)):
            self.chain.clear(view)
        return view

    def _shape(self, name: str) -> Shape:
        """That of an output."""
        if name in self.arrays:
            return tuple(self.arrays[name].shape)
        return self.stack + tuple(self.sizes[axis] for axis in self.parameters[name].axes)

    def _is_overwritten(self, name: str) -> bool:
        """Whether an output, other than itself or a later one, shares memory with this."""
        for output in self.outputs:
            if output == name:
                break
            both_resident = name in self.resident and output in self.resident
            if both_resident and self.views[name].overlaps(self.views[output]):
                return True
        return False

    def _usable(self, name: str, fits: Callable[[View], Any], order: int = ROW_MAJOR) -> View:
        """The operand where it lies if that fits, or else a copy in the given order."""
        if name not in self.views:
            self.views[name] = self._new(self._shape(name), self.dtype, order)
            return self.views[name]
        view = self.views[name]
        rank = len(self.parameters[name].axes)
        ascends = not self.stack or min(view.stack_strides(self.stack, rank)) >= 0
        if view.dtype == self.dtype and ascends and fits(view) and not self._is_overwritten(name):
            return view
        self.staged[name] = copy = self.chain.empty(view.shape, self.dtype, order)
        if not (self.overwrite and name in self.outputs):
            self.chain.copy(view, copy)
        return copy

    def size(self, axes: str) -> tuple[int, ...]:
        """The lengths of some axes, as C is to take them."""
        return tuple(self.sizes[axis] or 1 for axis in axes)

    def scalar(self, name: str, real: bool = False) -> complex:
        if real and self.scalars[name].imag:
            raise TypeError(f"{name} is {self.scalars[name]}, but must be real")
        return self.scalars[name]

    def vector(
        self, name: str, direction: Literal["signed", "any", "forward"] = "signed"
    ) -> Argument:
        """For routines that take no negative increment, "any" ignores the order of the
        elements, and "forward" keeps it."""
        least = 0 if direction == "forward" else -(2**31)
        view = self._usable(name, lambda v: (v.increment() or least) > least)
        step = view.increment() or 1
        lowest = view.offset + min(0, (view.shape[-1] - 1) * step)
        return Argument(view, lowest, abs(step) if direction == "any" else step)

    def dense(self, name: str) -> Argument:
        """Adjacent elements, which have no increment."""
        view = self._usable(name, lambda v: not v.shape or v.increment() == 1)
        return Argument(view, view.offset)

    def order(self, *names: str) -> int:
        """The order of the first of some matrices that has one."""
        views = (self.views[name] for name in names if name in self.views)
        return next((o for v in views for o in ORDERS if v.leading_dimension(o)), ROW_MAJOR)

    def matrix(self, name: str, order: int, may_flip: bool = False) -> Argument:
        orders = [order, transposed(order)] if may_flip else [order]
        view = self._usable(name, lambda v: any(map(v.leading_dimension, orders)), order)
        own = next(o for o in orders if view.leading_dimension(o))
        return Argument(view, view.offset, view.leading_dimension(own), flipped=own != order)

    def result(self, dtype: Any = None, shape: Shape = (), start: str | None = None) -> Argument:
        """Adds an output that is not in the signature: zeros, or a copy of an operand."""
        name = f"result {len(self.outputs)}"
        self.outputs.append(name)
        self.views[name] = view = self._new(shape, np.dtype(dtype or self.dtype))
        if start:
            self.chain.copy(self.views[start], view)
        return Argument(view, 0)

    def run(self, *arguments: Any) -> Any:
        """Calls the C function, with tuples spread out, and returns the outputs."""
        if all(all(self._shape(name)) for name in self.outputs if name in self.parameters):
            if self.stack:
                self._run_batches(arguments)
            else:
                self._enqueue(arguments)
        results = tuple(map(self._deliver, self.outputs))
        return results[0] if len(results) == 1 else results

    def _enqueue(self, arguments: Sequence[Any]) -> None:
        values = [value for argument in arguments for value in _spread(argument)]
        self.chain.blas(getattr(library(), self.function), values)

    def _run_batches(self, arguments: Sequence[Any]) -> None:
        """The batched functions have a stride after each operand, and a count at the end."""
        operands = {i: a for i, a in enumerate(arguments) if isinstance(a, Argument)}
        ranks = (len(p.axes) for p in self.parameters.values())
        strides = [a.view.stack_strides(self.stack, r) for a, r in zip(operands.values(), ranks)]
        for count, starts, steps in batches(self.stack, strides):
            batch = [*arguments, count]
            for (i, operand), start, step in zip(operands.items(), starts, steps):
                batch[i] = *operand.spread(start), step
            self._enqueue(batch)

    def _deliver(self, name: str) -> Any:
        view = self.views[name]
        shape = self._shape(name) if name in self.parameters else view.shape
        if name in self.staged and all(shape):
            self.chain.copy(self.staged[name], view)
        if name in self.resident:
            return self._announce(self.resident[name])
        if name not in self.arrays and self.resident:
            strides = tuple(stride * view.dtype.itemsize for stride in view.strides)
            memory = {"data": view.buffer, "strides": strides} if all(shape) else {}
            queue, allocator = self.chain.queue, self.allocator
            return self._announce(Array(queue, shape, view.dtype, allocator=allocator, **memory))
        fetched = self.chain.download(view) if all(shape) else np.empty(shape, view.dtype)
        if name not in self.arrays:
            return fetched if shape else fetched[()]
        self.arrays[name][...] = fetched
        return self.given[name]

    def _announce(self, array: Array) -> Array:
        for event in self.chain.events:
            array.add_event(event)
        return array
