"""Running a routine: finding its plan, binding its arrays, and keeping their events."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from ._call import Request
from ._chain import Chain, is_done
from ._device import default_queue
from ._plan import Plan
from ._signature import Events, Queue, as_number


class Routine(Protocol):
    def __call__(
        self, operands: Sequence[Any], queue: Queue, wait_for: Events, *options: Any, **scalars: Any
    ) -> Any: ...


def planned(planner: Callable[..., Plan]) -> Routine:
    """Makes a routine of a function that plans it from a Request and some options.

    Plans are remembered, so a call with layouts that have been seen before does little more than
    fill in its memory and its scalars. It is the path that every call takes: keep it short.
    """

    @functools.lru_cache(maxsize=512, typed=True)
    def plan_for(layouts: Any, scalars: Any, overlaps: Any, *options: Any) -> Plan:
        return planner(Request(layouts, scalars, overlaps), *options)

    def routine(
        operands: Sequence[Any], queue: Queue, wait_for: Events, *options: Any, **scalars: Any
    ) -> Any:
        arrays, layouts, residents = _describe(operands)
        kinds = _convert(scalars)
        plan = plan_for(layouts, kinds, (), *options)

        events = first_events = list(wait_for) if wait_for else []
        awaited = {}  # views share one list of events
        for array in residents:
            awaited[id(array.events)] = array.events, (earlier := array.events.copy())
            for event in earlier:
                if event not in events:
                    events.append(event)
        if queue is None:
            queue = _queue_of(residents)
        chain = Chain(queue, events, arrays, scalars, residents[0].allocator if residents else None)
        if overlaps := plan.bind(chain):
            plan = plan_for(layouts, kinds, overlaps, *options)
        if events and not residents:  # they may be what fills the NumPy arrays
            cl.wait_for_events(events)

        try:
            for step in plan.steps:
                step(chain)
            results = plan.results
            return results[0](chain) if len(results) == 1 else tuple(r(chain) for r in results)
        finally:
            if chain.events is not first_events:
                for own, earlier in awaited.values():
                    _supersede(own, earlier, chain.events[0])
                if chain.shared:
                    chain.hold_shared()

    return routine


def _describe(operands: Sequence[Any]) -> tuple[list[Any], tuple[Any, ...], list[Array]]:
    """The operands as arrays, the fields of their Layouts, and those that are on the device."""
    arrays, residents = list(operands), []
    layouts: list[Any] = []
    for operand in operands:
        if isinstance(operand, Array):
            residents.append(operand)
            layouts.append((operand.dtype, operand.shape, operand.strides, "device"))
        elif operand is None:
            layouts.append(None)
        else:
            array = arrays[len(layouts)] = np.asanyarray(operand)
            layouts.append((array.dtype, array.shape, array.strides, _kind(operand)))
    return arrays, tuple(layouts), residents


def _kind(operand: Any) -> str:
    if not isinstance(operand, np.ndarray):
        return type(operand).__name__
    if np.ma.is_masked(operand):
        return "masked"
    return "host" if operand.flags.writeable else "read-only"


def _convert(scalars: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    """Makes each scalar a float or a complex, and says which."""
    kinds = []
    for name, value in scalars.items():
        if type(value) is not float:
            value = scalars[name] = as_number(name, value)
        kinds.append((name, "complex" if value.imag else "real" if value else "zero"))
    return tuple(kinds)


def _queue_of(residents: list[Array]) -> cl.CommandQueue:
    for array in reversed(residents):  # outputs are last
        if array.queue is not None:
            return array.queue
    if residents:
        raise ValueError("none of the arrays has a queue, so pass one as queue")
    return default_queue()


def _supersede(events: list[cl.Event], earlier: list[cl.Event], last: cl.Event) -> None:
    """Puts a call's event in place of those of an array that it waited for.

    Inputs get it too, so that a later write waits for this read. Array.add_event would make the
    host wait once the list is long. Each change is atomic, as threads may share an input.
    """
    events.append(last)
    for event in earlier:
        if type(event) is not cl.NannyEvent or is_done(event):  # dropping such a one waits for it
            try:
                events.remove(event)
            except ValueError:
                pass
