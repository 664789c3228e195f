"""The steps of a call, worked out from the layouts of its operands alone."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pyopencl as cl

from . import _raw as raw
from ._chain import Chain
from ._kernels import Kernel
from ._launch import Argument, Launch
from ._signature import function_name, letter, trans_flag
from ._view import Shape, View, dense_strides, merge, slowest_first, transposed

ROW_MAJOR = raw.clblasRowMajor
Triangle = Literal["lower", "upper"] | None
Overlaps = tuple[tuple[int, bool], ...]  # a slot that an output overlaps, and whether exactly

_overlaps = functools.lru_cache(maxsize=1024)(View.overlaps)


class Resident(NamedTuple):
    """An operand that is used where it lies."""

    name: str
    view: View
    first_byte: int  # from the array's own offset
    end_byte: int


class Plan:
    """Steps on views, which a Chain runs. The first slots are those of the operands.

    A step on an empty view is left out.
    """

    def __init__(self, operands: int, has_device_arrays: bool) -> None:
        self.slots, self.has_device_arrays = operands, has_device_arrays
        self.residents: list[Resident] = []
        self.rivals: list[tuple[View, View]] = []  # an operand, and an output that may overlap it
        self.steps: list[Callable[[Chain], Any]] = []
        self.results: list[Callable[[Chain], Any]] = []

    def bind(self, chain: Chain) -> Overlaps:
        """Fills the slots of the arrays on the device, and says which ones an output overlaps."""
        places = {}  # a whole buffer, which a sub-buffer is not, and a byte in it
        for name, view, first_byte, end_byte in self.residents:
            array = chain.arrays[view.slot]
            buffer, offset = array.base_data, int(array.offset)
            start, rest = divmod(offset, view.dtype.itemsize)
            if array.context is not chain.context and array.context != chain.context:
                raise ValueError(f"{name} and the queue belong to different contexts")
            if rest:
                raise ValueError(f"the offset and strides of {name} must be whole elements")
            if offset + first_byte < 0 or offset + end_byte > buffer.size:
                raise ValueError(f"{name} reaches outside its buffer")
            if isinstance(buffer, cl.SVMPointer):
                places[view.slot] = 0, buffer.svm_ptr + offset
                buffer = chain.wrap(view.slot, buffer)
                handle = buffer.int_ptr
            else:
                handle, parent = buffer.int_ptr, buffer.associated_memobject
                if parent is None:
                    places[view.slot] = handle, offset
                else:
                    places[view.slot] = parent.int_ptr, buffer.offset + offset
            chain.slots[view.slot] = buffer, handle, start

        overlaps: Overlaps = ()
        for view, output in self.rivals:
            (whole, byte), (outputs_whole, outputs_byte) = places[view.slot], places[output.slot]
            if whole == outputs_whole and _overlaps(view, output, outputs_byte - byte):
                exactly = byte == outputs_byte and view == output._replace(slot=view.slot)
                overlaps += ((view.slot, exactly),)
        return overlaps

    def dense_view(self, shape: Shape, dtype: Any, order: int = ROW_MAJOR) -> View:
        axes = list(range(len(shape)))
        if order != ROW_MAJOR:
            axes[-2:] = reversed(axes[-2:])
        self.slots += 1
        return View(self.slots - 1, np.dtype(dtype), 0, shape, dense_strides(shape, axes))

    def allocate(self, view: View, is_result: bool = False) -> View:
        if size := view.size * view.dtype.itemsize:
            self.steps.append(lambda chain: chain.allocate(view.slot, size, is_result))
        return view

    def scratch(self, shape: Shape, dtype: Any, order: int = ROW_MAJOR) -> View:
        """A new stack without gaps, whose matrices are in the given order."""
        return self.allocate(self.dense_view(shape, dtype, order))

    def output(self, shape: Shape, dtype: Any) -> View:
        """Adds a result. It is in C order, the only one in which PyOpenCL's arithmetic is right."""
        view = self.allocate(self.dense_view(shape, dtype), is_result=True)
        if self.has_device_arrays:
            size, strides = view.size, tuple(s * view.dtype.itemsize for s in view.strides)
            self.results.append(lambda chain: chain.as_array(view, size, strides))
        elif shape:
            self.results.append(lambda chain: chain.download(view))
        else:
            self.results.append(lambda chain: chain.download(view)[()])
        return view

    def constant(self, array: np.ndarray) -> View:
        view = self.dense_view(array.shape, array.dtype)
        if view.size:
            self.steps.append(lambda chain: chain.upload(array, view))
        return view

    def clear(self, view: View) -> View:
        """Zeroes a view that scratch or output made."""
        if view.size:
            self.steps.append(lambda chain: chain.clear(view))
        return view

    def inspect(
        self, function: Callable[..., Any], *views: View, into: Sequence[View] = ()
    ) -> None:
        """Waits, and calls a function on the host with the values of some views.

        It may raise an error, or return the values for other views.
        """
        dense = [self.copy(view, self.scratch(view.shape, view.dtype)) for view in views]
        sent = [self.dense_view(view.shape, view.dtype) for view in into]

        def step(chain: Chain) -> None:
            for values, view in zip(function(*map(chain.download, dense)) or (), sent):
                if view.size:
                    chain.upload(np.asarray(values), view)

        self.steps.append(step)
        for source, target in zip(sent, into):
            self.copy(source, target)

    def launch(self, routine: str, dtype: np.dtype, *arguments: Any) -> None:
        """Calls the C function for a routine in a precision."""
        function = function_name(routine, dtype)
        assert function, f"there is no {routine} for {dtype}"
        if all(a.view.size for a in arguments if isinstance(a, Argument)):
            self.steps.append(Launch(function, arguments))

    def copy(
        self, source: View, target: View, triangle: Triangle = None,
        *, addend: int = 0, conjugate: bool = False,
    ) -> View:
        """Broadcasts and converts a view into another, which it returns.

        It can also zero all but a triangle, add to integers, or conjugate.
        """
        source, conjugate = source.broadcast(target.shape), conjugate and source.dtype.kind == "c"
        is_plain = not (triangle or addend or conjugate)
        if target.size and not (is_plain and self._copy_by_library(source, target)):
            ends = {"lower": (1, -1), "upper": (-1, 1), None: ()}[triangle]
            labels = (0,) * (len(target.shape) - len(ends)) + ends
            kernel = Kernel("copy", source, target, labels, addend=addend, conjugate=conjugate)
            self.steps.append(kernel)
        return target

    def _copy_by_library(self, source: View, target: View) -> bool:
        """Uses copy, geam or convert, if the views come down to vectors or matrices they take."""
        order = slowest_first(target.strides)
        source, target = source.transpose(order), target.transpose(order)
        axes = merge(target.shape, source.strides, target.strides)
        if len(axes) > 2 or "?" in (letter(source.dtype), letter(target.dtype)):
            return False
        shape = tuple(axis.length for axis in axes)
        source = source._replace(shape=shape, strides=tuple(axis.strides[0] for axis in axes))
        target = target._replace(shape=shape, strides=tuple(axis.strides[1] for axis in axes))
        dtype, is_same_type = target.dtype, source.dtype == target.dtype

        if len(shape) < 2 and is_same_type:
            x, y = (Argument(v, len(shape), v.increment(len(shape))) for v in (source, target))
            if x.step and y.step:
                self.launch("copy", dtype, target.size, x, y)
            return bool(x.step and y.step)

        while len(target.shape) < 2:
            source, target = source.expand(-1), target.expand(-1)
        a, b = as_matrix(source, may_flip=is_same_type), as_matrix(target)
        convert = letter(source.dtype).lower() + "convert"
        if not (a.step and b.step and (is_same_type or function_name(convert, dtype))):
            return False
        if is_same_type:
            flags, no_b = (trans_flag("N", a.flipped), raw.clblasNoTrans), (None, 0, b.step)
            self.launch("geam", dtype, ROW_MAJOR, flags, target.shape, 1, a, 0, no_b, b)
        else:
            self.launch(convert, dtype, ROW_MAJOR, target.shape, a, b)
        return True


def as_matrix(view: View, order: int = ROW_MAJOR, may_flip: bool = False) -> Argument:
    """A view as a matrix in the given order, or else its transpose. Its step is None if neither."""
    for own in [order, transposed(order)] if may_flip else [order]:
        if step := view.leading_dimension(own):
            return Argument(view, 2, step, flipped=own != order)
    return Argument(view, 2)
