"""Strided views of memory, and which of them BLAS can describe."""

from __future__ import annotations

import math
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ._raw import clblasColumnMajor, clblasRowMajor

Shape = tuple[int, ...]
ORDERS = (clblasRowMajor, clblasColumnMajor)
OVERLAP_EFFORT = 10_000  # the cases that NumPy may try, before two arrays are taken to overlap


def transposed(order: int) -> int:
    """The order that a matrix's transpose has."""
    return clblasColumnMajor if order == clblasRowMajor else clblasRowMajor


class View(NamedTuple):
    """An array in a slot, which each call fills with memory. Offset and strides count elements."""

    slot: int
    dtype: np.dtype
    offset: int
    shape: Shape
    strides: Shape

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def transpose(self, axes: Sequence[int]) -> View:
        """The given axes in the given order. Any that is left out stays at index 0."""
        return self._replace(
            shape=tuple(self.shape[axis] for axis in axes),
            strides=tuple(self.strides[axis] for axis in axes),
        )

    def swap_axes(self) -> View:
        """The transposes of a stack of matrices."""
        return self.transpose([*range(len(self.shape) - 2), -1, -2])

    def cut(self, axis: int, start: int, stop: int) -> View:
        """A range of one axis."""
        shape = list(self.shape)
        shape[axis] = stop - start
        return self._replace(offset=self.offset + start * self.strides[axis], shape=tuple(shape))

    def expand(self, axis: int) -> View:
        """The same elements with a new axis of length 1, as in np.expand_dims."""
        axis %= len(self.shape) + 1
        return self._replace(
            shape=(*self.shape[:axis], 1, *self.shape[axis:]),
            strides=(*self.strides[:axis], 0, *self.strides[axis:]),
        )

    def diagonal(self) -> View:
        """The diagonals of a stack of matrices."""
        return self._replace(
            shape=(*self.shape[:-2], min(self.shape[-2:])),
            strides=(*self.strides[:-2], sum(self.strides[-2:])),
        )

    def broadcast(self, shape: Shape) -> View:
        own = [stride if n > 1 else 0 for n, stride in zip(self.shape, self.strides)]
        return self._replace(shape=shape, strides=(0,) * (len(shape) - len(own)) + tuple(own))

    def stack(self, rank: int) -> View:
        """The first elements of a stack's members, which have `rank` axes each."""
        return self.transpose(range(len(self.shape) - rank))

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

    def overlaps(self, other: View, distance: int) -> bool:
        """Whether they may share an element, if the other's slot is some bytes further on."""
        return np.may_share_memory(self._ghost(0), other._ghost(distance), OVERLAP_EFFORT)

    def _ghost(self, start: int) -> Any:
        """The same layout at a made-up address, for NumPy to reason about unread."""
        size = self.dtype.itemsize
        interface = {
            "version": 3,
            "data": (2**62 + start + self.offset * size, True),
            "typestr": self.dtype.str,
            "shape": self.shape,
            "strides": tuple(stride * size for stride in self.strides),
        }
        return SimpleNamespace(__array_interface__=interface)

    def increment(self, rank: int = 1) -> int | None:
        """The BLAS increment of the last `rank` axes, if in C order they make a vector."""
        first = len(self.shape) - rank
        axes = merge(self.shape[first:], self.strides[first:])
        stride = axes[0].strides[0] if axes else 1
        return stride if len(axes) < 2 and 0 < abs(stride) < 2**31 else None

    def leading_dimension(self, order: int) -> int | None:
        """That of the last two axes, if they are a BLAS matrix in the given order."""
        across, along = (-2, -1) if order == clblasRowMajor else (-1, -2)
        length = self.shape[along]
        step = self.strides[across] if self.shape[across] > 1 else length
        adjacent = length == 1 or self.strides[along] == 1
        return step if adjacent and step >= length else None


def slowest_first(strides: Shape) -> list[int]:
    """The axes, in the order that they have in memory."""
    return sorted(range(len(strides)), key=lambda axis: -abs(strides[axis]))


def dense_strides(shape: Shape, axes: Sequence[int]) -> Shape:
    """The strides of an array without gaps, given its axes from the slowest to the fastest."""
    strides, stride = [0] * len(shape), 1
    for axis in reversed(axes):
        strides[axis] = stride
        stride *= shape[axis] or 1
    return tuple(strides)


class Axis(NamedTuple):
    """An axis that some arrays share, and the stride of each."""

    length: int
    strides: Shape


def merge(shape: Shape, *strides: Shape) -> list[Axis]:
    """Joins the axes that continue one another in every array, and drops those of length 1."""
    axes: list[Axis] = []
    for n, steps in zip(shape, zip(*strides)):
        if axes and axes[-1].strides == tuple(n * step for step in steps):
            axes[-1] = Axis(axes[-1].length * n, steps)
        elif n != 1:
            axes.append(Axis(n, steps))
    return axes
