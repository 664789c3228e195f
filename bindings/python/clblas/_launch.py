"""A call of a C function, with all its arguments ready but for the memory and the scalars."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _raw as raw
from ._chain import Chain
from ._library import library
from ._view import Axis, View, merge


class Argument(NamedTuple):
    """An operand as C takes it: a buffer, an offset, and any increment or leading dimension."""

    view: View
    rank: int  # the axes of one problem; any before them are a stack
    step: int | None = None
    flipped: bool = False  # whether a matrix is in the other order, so that C sees its transpose

    def start(self) -> int:
        """BLAS finds a vector by its lowest element, whichever way it runs."""
        axes = range(len(self.view.shape) - self.rank, len(self.view.shape))
        return self.view.transpose(axes).bounds()[0]


class Number(NamedTuple):
    """The place of one of the caller's scalars."""

    name: str


class Launch:
    """A step that calls a C function for a problem, or for a stack of them.

    Tuples among the arguments are spread out. The axes of a stack that continue one another in
    every operand are merged. If the function has a batched form, the longest axis that remains
    is the batch. The others are walked.
    """

    def __init__(self, function: str, arguments: Sequence[Any]) -> None:
        operands = [argument for argument in arguments if isinstance(argument, Argument)]
        stacks = [operand.view.stack(operand.rank) for operand in operands]
        shape = np.broadcast_shapes(*{s.shape for s in stacks})
        self.walked = sorted(merge(shape, *(s.broadcast(shape).strides for s in stacks)))
        batch = None
        if self.walked and function + "StridedBatched" in raw.PROTOTYPES:
            function, batch = function + "StridedBatched", self.walked.pop()
        self.function = getattr(library(), function)
        self.template: list[Any] = []
        self.operands: list[tuple[int, int, int]] = []  # a position, a slot and an offset
        self.numbers: list[tuple[int, str]] = []  # a position and a name
        for argument in arguments:
            self._append(argument, batch)
        if batch:
            self.template.append(batch.length)

    def _append(self, argument: Any, batch: Axis | None) -> None:
        position = len(self.template)
        if isinstance(argument, Argument):
            self.template += [None, 0] if argument.step is None else [None, 0, argument.step]
            if batch and argument.rank:  # the scalars of a batch are adjacent, and have no stride
                self.template.append(batch.strides[len(self.operands)])
            self.operands.append((position, argument.view.slot, argument.start()))
        elif isinstance(argument, Number):
            self.template.append(None)
            self.numbers.append((position, argument.name))
        else:
            self.template += argument if isinstance(argument, tuple) else [argument]

    def __call__(self, chain: Chain) -> None:
        arguments = self.template.copy()
        for position, name in self.numbers:
            arguments[position] = chain.numbers[name]
        for position, slot, offset in self.operands:
            _, arguments[position], start = chain.slots[slot]
            arguments[position + 1] = start + offset
        if not self.walked:
            chain.blas(self.function, arguments)
            return
        lengths, strides = zip(*self.walked)
        for index in np.ndindex(lengths):
            moved = arguments.copy()
            for (position, _, _), steps in zip(self.operands, zip(*strides)):
                moved[position + 1] += sum(map(operator.mul, index, steps))
            chain.blas(self.function, moved)
