"""Strided views of device memory, and which of them BLAS can describe."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl

from ._raw import clblasColumnMajor, clblasRowMajor

Shape = tuple[int, ...]
ORDERS = (clblasRowMajor, clblasColumnMajor)


def transposed(order: int) -> int:
    """The order that a matrix's transpose has."""
    return clblasColumnMajor if order == clblasRowMajor else clblasRowMajor


class View(NamedTuple):
    """An array in a buffer. The offset and the strides count elements."""

    buffer: Any
    dtype: np.dtype
    offset: int
    shape: Shape
    strides: Shape

    def axes(self) -> list[tuple[int, int]]:
        """The length and stride of each axis whose stride matters."""
        return [(n, stride) for n, stride in zip(self.shape, self.strides) if n > 1]

    def bounds(self) -> tuple[int, int]:
        """The lowest and the highest element used."""
        reaches = [(n - 1) * stride for n, stride in self.axes()]
        return (
            self.offset + sum(reach for reach in reaches if reach < 0),
            self.offset + sum(reach for reach in reaches if reach > 0),
        )

    def repeats(self) -> bool:
        """Whether two indices may name one element, which never holds for a slice."""
        extent = 1
        for stride, n in sorted((abs(stride), n) for n, stride in self.axes()):
            if stride < extent:
                return True
            extent += (n - 1) * stride
        return False

    def overlaps(self, other: View) -> bool:
        """Whether two views may share an element."""
        (mine, start), (theirs, other_start) = self._origin(), other._origin()
        if mine != theirs:
            return False
        return np.may_share_memory(self._ghost(start), other._ghost(other_start), 10_000)

    def _origin(self) -> tuple[int, int]:
        """The whole buffer, which a sub-buffer is not, and this one's place in it."""
        parent = self.buffer.associated_memobject
        if parent is None:
            return self.buffer.int_ptr, 0
        return parent.int_ptr, self.buffer.offset

    def _ghost(self, start: int) -> Any:
        """The same layout at a made-up address, for NumPy to reason about unread."""
        size = self.dtype.itemsize
        interface = {
            "version": 3,
            "data": (1 + start + self.offset * size, True),
            "typestr": self.dtype.str,
            "shape": self.shape,
            "strides": tuple(stride * size for stride in self.strides),
        }
        return SimpleNamespace(__array_interface__=interface)

    def increment(self) -> int | None:
        """The BLAS increment of the last axis, if it has one."""
        stride = self.strides[-1] if self.shape[-1] > 1 else 1
        return stride if 0 < abs(stride) < 2**31 else None

    def leading_dimension(self, order: int) -> int | None:
        """That of the last two axes, if they are a BLAS matrix in the given order."""
        across, along = (-2, -1) if order == clblasRowMajor else (-1, -2)
        length = self.shape[along]
        step = self.strides[across] if self.shape[across] > 1 else length
        adjacent = length == 1 or self.strides[along] == 1
        return step if adjacent and step >= length else None

    def stack_strides(self, stack: Shape, rank: int) -> Shape:
        """The strides of all but the last `rank` axes, broadcast to a shape."""
        own = [s if n > 1 else 0 for n, s in zip(self.shape[:-rank], self.strides)]
        return (0,) * (len(stack) - len(own)) + tuple(own)


def dense_strides(shape: Shape, order: int) -> Shape:
    """The strides of a stack without gaps, whose matrices are in the given order."""
    axes = list(range(len(shape)))
    if order == clblasColumnMajor:
        axes[-2:] = reversed(axes[-2:])
    strides, stride = [0] * len(shape), 1
    for axis in reversed(axes):
        strides[axis] = stride
        stride *= shape[axis]
    return tuple(strides)


def batches(stack: Shape, strides: Sequence[Shape]) -> Iterator[tuple[int, Shape, Shape]]:
    """Covers stacks with strided batches: a count, and each stack's start and stride.

    Axes that continue one another in every stack are merged. The longest that remains
    is the batch, and the others are walked.
    """
    axes = [(1, (0,) * len(strides))]
    for n, steps in zip(stack, zip(*strides)):
        if n == 1:
            continue
        outer, outer_steps = axes[-1]
        if all(step * n == outer_step for step, outer_step in zip(steps, outer_steps)):
            axes[-1] = outer * n, steps
        else:
            axes.append((n, steps))
    *walked, (count, batch_steps) = sorted(axes)
    for index in np.ndindex(*(n for n, _ in walked)):
        moves = ([i * step for step in steps] for i, (_, steps) in zip(index, walked))
        starts = tuple(map(sum, zip([0] * len(strides), *moves)))
        yield count, starts, batch_steps


def view_of(array: Any, name: str) -> View:
    """The view of a PyOpenCL array that is not empty."""
    size = array.dtype.itemsize
    if not isinstance(array.base_data, cl.MemoryObjectHolder):
        raise TypeError(f"{name} must be in an OpenCL buffer, not in shared virtual memory")
    if not array.dtype.isnative:
        raise TypeError(f"{name} must be in the native byte order")
    if any(step % size for step in (array.offset, *array.strides)):
        raise ValueError(f"the offset and strides of {name} must be whole elements")
    shape = tuple(map(int, array.shape))
    strides = tuple(int(stride) // size for stride in array.strides)
    view = View(array.base_data, array.dtype, int(array.offset) // size, shape, strides)
    lowest, highest = view.bounds()
    if lowest < 0 or (highest + 1) * size > view.buffer.size:
        raise ValueError(f"{name} reaches outside its buffer")
    return view
