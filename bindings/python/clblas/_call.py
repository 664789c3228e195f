"""The plan of a routine: from the caller's operands to arguments that C takes, and back."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Collection
from typing import Any, Literal, NamedTuple

import numpy as np

from ._launch import Argument, Number
from ._plan import ROW_MAJOR, Overlaps, Plan, Resident, as_matrix
from ._signature import Layout, check_operand, function_name, match, parse, precision
from ._view import ORDERS, Shape, View, dense_strides, slowest_first


class Request(NamedTuple):
    """All that a plan may depend on, beside the routine's options."""

    layouts: tuple[Any, ...]  # the fields of a Layout for each operand, or None if it is left out
    scalars: tuple[tuple[str, str], ...]  # a name, and "zero", "real" or "complex"
    overlaps: Overlaps

    def shape(self, slot: int) -> Shape:
        return tuple(self.layouts[slot][1]) if self.layouts[slot] else ()

    def is_zero(self, scalar: str) -> bool:
        return (scalar, "zero") in self.scalars


class Call(Plan):
    """Checks the operands, presents each in a form that BLAS takes, and returns results.

    The operands come in the order of the signature. An operand that BLAS cannot use where it
    lies is staged in a copy, and one that is empty is replaced by zeros, so routines need no
    cases. `overwrite` says that the outputs' old values do not matter. The operands in `apart`
    have no say in the precision, and `is_complex` makes it complex whatever the others are.
    """

    def __init__(
        self, request: Request, routine: str, signature: str,
        *, overwrite: bool = False, apart: Collection[str] = (), is_complex: bool = False,
    ) -> None:
        self.routine, self.overwrite = routine, overwrite
        self.parameters = {p.name: p for p in parse(signature)}
        self.layouts: dict[str, Layout] = {}
        for p, fields in zip(self.parameters.values(), request.layouts, strict=True):
            layout = fields and Layout.of(*fields)
            check_operand(p, layout)
            if layout:
                self.layouts[p.name] = layout
        super().__init__(len(self.parameters), any(map(self.is_resident, self.layouts)))

        self.outputs = [name for name, p in self.parameters.items() if p.is_output]
        shapes = {self.parameters[name]: layout.shape for name, layout in self.layouts.items()}
        self.sizes, self.stack = match(shapes)
        self.scalars, self.overlaps = dict(request.scalars), request.overlaps
        self._choose_precision(apart, is_complex or "complex" in self.scalars.values())
        self.views: dict[str, View] = {}
        self.staged: dict[str, View] = {}

    def is_resident(self, name: str) -> bool:
        return name in self.layouts and self.layouts[name].kind == "device"

    def _choose_precision(self, apart: Collection[str], is_complex: bool) -> None:
        dtypes = [layout.dtype for name, layout in self.layouts.items() if name not in apart]
        batched = self.routine + "StridedBatched"
        is_batch = self.stack and function_name(batched, np.dtype(np.float32))
        self.dtype = precision(batched if is_batch else self.routine, dtypes, is_complex)
        self.is_complex = self.dtype.kind == "c"
        self.dtypes = dict.fromkeys(self.parameters, self.dtype)  # as C is to take each operand
        for name in self.outputs:
            dtype = self.layouts[name].dtype if name in self.layouts else self.dtype
            if dtype.kind not in ("c" if self.is_complex else "f"):
                raise TypeError(f"{name} is {dtype}, and cannot hold a {self.dtype} result")

    def view(self, name: str) -> View:
        """An operand on the device, where it is found, sent, or made if it is a new output."""
        if name not in self.views:
            if name not in self.layouts:
                view = self.output(self._shape(name), self.dtypes[name])
                self.views[name] = view if self.overwrite else self.clear(view)
            else:
                self.views[name] = self._find(name) if self.is_resident(name) else self._send(name)
        return self.views[name]

    def _shape(self, name: str) -> Shape:
        if name in self.layouts:
            return self.layouts[name].shape
        if (axes := self.parameters[name].axes) == "*":
            return next(lay.shape for n, lay in self.layouts.items() if self._is_free(n))
        return self.stack + tuple(self.sizes[axis] for axis in axes)

    def _is_free(self, name: str) -> bool:
        return self.parameters[name].axes == "*"

    def _where_it_lies(self, name: str) -> View:
        dtype, shape, strides, _ = self.layouts[name]
        steps = tuple(int(stride / dtype.itemsize) for stride in strides)
        return View([*self.parameters].index(name), dtype, 0, shape, steps)

    def _check_written(self, name: str) -> None:
        view = self._where_it_lies(name)
        if name in self.outputs and view.size and view.repeats():
            raise ValueError(f"{name} is written to, but its elements overlap one another")

    def _find(self, name: str) -> View:
        view, size = self._where_it_lies(name), self.layouts[name].dtype.itemsize
        if view.size:
            if any(stride % size for stride in self.layouts[name].strides):
                raise ValueError(f"the offset and strides of {name} must be whole elements")
            self._check_written(name)
            lowest, highest = view.bounds()
            self.residents.append(Resident(name, view, lowest * size, (highest + 1) * size))
            # Of two outputs that overlap, the later is staged.
            for output in itertools.takewhile(lambda output: output != name, self.outputs):
                if self.is_resident(output) and (rival := self._where_it_lies(output)).size:
                    self.rivals.append((view, rival))
        if name in self.outputs:
            self.results.append(lambda chain: chain.arrays[view.slot])
        return view

    def _send(self, name: str) -> View:
        """A NumPy array keeps the order of its axes, and loses its gaps."""
        self._check_written(name)
        _, shape, strides, _ = self.layouts[name]
        once = tuple(n if stride else 1 for n, stride in zip(shape, strides))
        steps = dense_strides(once, slowest_first(strides))
        dense = View([*self.parameters].index(name), self.dtypes[name], 0, once, steps)
        view = dense.broadcast(shape)
        if name in self.outputs:
            self.results.append(lambda chain: chain.download(view, chain.arrays[view.slot]))
        if name in self.outputs and self.overwrite:
            self.allocate(view)
        elif view.size:
            self.steps.append(lambda chain: chain.upload(chain.arrays[view.slot], view))
        return view

    def is_overwritten(self, name: str, may_be_output: bool = False) -> bool:
        """Whether an output shares elements with an operand, which some routines let it be."""
        slot = self.view(name).slot
        return any(s == slot and not (may_be_output and exactly) for s, exactly in self.overlaps)

    def _usable(
        self, name: str, fits: Callable[[View], Any], order: int = ROW_MAJOR,
        may_be_output: bool = False,
    ) -> View:
        """The operand where it lies if that fits, or else a copy in the given order."""
        view, dtype = self.view(name), self.dtypes[name]
        if not view.size:
            return self.clear(self.scratch(tuple(n or 1 for n in view.shape), dtype, order))
        ascends = all(stride >= 0 for _, stride in view.stack(self._rank(name)).axes())
        is_overwritten = self.is_overwritten(name, may_be_output)
        if view.dtype == dtype and ascends and fits(view) and not is_overwritten:
            return view
        copy = self.scratch(view.shape, dtype, order)
        if name in self.outputs:
            self.staged[name] = copy
        return copy if self.overwrite and name in self.outputs else self.copy(view, copy)

    def _rank(self, name: str) -> int:
        return len(self._shape(name) if self._is_free(name) else self.parameters[name].axes)

    def add_axis(self, letter: str, position: int, *names: str) -> None:
        """Gives some operands an axis of length 1: rows at position -2, or columns at -1."""
        for name in names:
            self.views[name], p = self.view(name).expand(position), self.parameters[name]
            axes = p.axes + letter if position == -1 else letter + p.axes
            self.parameters[name] = p._replace(axes=axes)
        self.sizes[letter] = 1

    def align(self) -> Call:
        """Puts the axes of the operands of any shape in the order that the last has in memory."""
        names = [name for name in self.parameters if self._is_free(name)]
        views = [self.view(name) for name in names]
        axes = slowest_first(views[-1].strides)
        self.views.update((name, view.transpose(axes)) for name, view in zip(names, views))
        return self

    def converted(self, name: str) -> View:
        """An input of any strides, in the type of the call."""
        view = self.view(name)
        if view.dtype == self.dtype:
            return view
        return self.copy(view, self.scratch(view.shape, self.dtype))

    def size(self, axes: str) -> tuple[int, ...]:
        """The lengths of some axes, as C is to take them."""
        return tuple(self.sizes[axis] or 1 for axis in axes)

    def scalar(self, name: str, real: bool = False) -> Number | int:
        if real and self.scalars[name] == "complex":
            raise TypeError(f"{name} has an imaginary part, but must be real")
        has_no_terms = name == "alpha" and not all(self.sizes.values())
        return 0 if has_no_terms else Number(name)

    def vector(
        self, name: str, direction: Literal["signed", "any", "forward"] = "signed",
        may_be_output: bool = False,
    ) -> Argument:
        """For routines that take no negative increment, "any" ignores the order of the
        elements, and "forward" keeps it."""
        least, rank = 0 if direction == "forward" else -(2**31), self._rank(name)
        view = self._usable(
            name, lambda v: (v.increment(rank) or least) > least, may_be_output=may_be_output
        )
        step = view.increment(rank) or 1
        return Argument(view, rank, abs(step) if direction == "any" else step)

    def dense(self, name: str) -> Argument:
        """Adjacent elements, which have no increment."""
        rank = self._rank(name)
        return Argument(self._usable(name, lambda view: view.increment(rank) == 1), rank)

    def order(self, *names: str) -> int:
        """The order of the first of some matrices that has one."""
        views = (view for view in map(self.view, names) if view.size)
        return next((o for v in views for o in ORDERS if v.leading_dimension(o)), ROW_MAJOR)

    def matrix(
        self, name: str, order: int, may_flip: bool = False, may_be_output: bool = False
    ) -> Argument:
        present = functools.partial(as_matrix, order=order, may_flip=may_flip)
        return present(self._usable(name, lambda view: present(view).step, order, may_be_output))

    def result(self, dtype: Any = None, shape: Shape = (), start: str | None = None) -> Argument:
        """Adds an output that is not in the signature: zeros, or a copy of an operand."""
        view = self.output(shape, dtype or self.dtype)
        if start:
            self.copy(self.view(start), view)
        elif not self.overwrite:
            self.clear(view)
        return Argument(view, len(shape))

    def run(self, *arguments: Any) -> Call:
        """Calls the routine's C function, and copies the staged outputs back."""
        if all(self.view(name).size for name in self.outputs):
            self.launch(self.routine, self.dtype, *arguments)
            for name, copy in self.staged.items():
                self.copy(copy, self.views[name])
        return self
