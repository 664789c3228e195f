"""The memory and the commands of one call."""

from __future__ import annotations

import collections
import operator
import threading
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_void_p
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from . import _raw as raw
from ._library import check, library
from ._view import View, slowest_first

_LARGE = 4 << 20  # the bytes from which the library uploads faster than OpenCL does

# Freeing shared virtual memory does not wait for its users, so each is held beside its last event.
_shared_in_use: collections.deque[tuple[cl.Event, list[Any]]] = collections.deque()
_shared_lock = threading.Lock()


class Scalar(Array):  # type: ignore[misc]
    """A number on the device: an array of shape (), whose conversions wait for its value."""

    def item(self) -> Any:
        return self.get().item()

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __index__(self) -> int:
        return operator.index(self.item())

    def __format__(self, specification: str) -> str:
        return format(self.item(), specification) if specification else str(self)


def is_done(event: cl.Event) -> bool:
    return bool(event.command_execution_status <= cl.command_execution_status.COMPLETE)


class Chain:
    """Commands on a queue, each after the last, so that the queue may be out of order."""

    def __init__(
        self, queue: cl.CommandQueue, events: list[cl.Event], arrays: Sequence[Any],
        numbers: dict[str, complex], allocator: Callable[[int], Any] | None,
    ) -> None:
        self.queue, self.context, self.events = queue, queue.context, events
        self.arrays, self.numbers, self.allocator = arrays, numbers, allocator
        self.slots: dict[int, tuple[Any, int, int]] = {}  # a buffer, its handle, and an offset
        self.shared: dict[int, Any] = {}  # the shared virtual memory that some slots wrap

    def wrap(self, slot: int, memory: cl.SVMPointer) -> cl.Buffer:
        """A buffer over shared virtual memory, which is the same one for each of its slots."""
        same = (self.slots[s][0] for s, other in self.shared.items() if other is memory)
        buffer = next(same, None) or memory.as_buffer(self.context)
        self.shared[slot] = memory
        return buffer

    def hold_shared(self) -> None:
        """Keeps the shared virtual memory from being freed before the commands are done."""
        # What is bound to this queue is freed by a command on it.
        loose = [m for m in self.shared.values() if getattr(m, "_queue", None) != self.queue]
        with _shared_lock:
            while _shared_in_use and is_done(_shared_in_use[0][0]):
                _shared_in_use.popleft()
            if loose:
                _shared_in_use.append((self.events[-1], loose))

    def allocate(self, slot: int, size: int, is_result: bool = False) -> None:
        if is_result and self.allocator:
            buffer = self.allocator(size)
            if isinstance(buffer, cl.SVMPointer):
                buffer = self.wrap(slot, buffer)
        else:
            buffer = cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)
        self.slots[slot] = buffer, buffer.int_ptr, 0

    def clear(self, view: View) -> None:
        """Zeroes a view that fills its slot."""
        buffer, zero = self.slots[view.slot][0], np.zeros(1, view.dtype)
        size = view.size * view.dtype.itemsize
        self.events = [cl.enqueue_fill_buffer(self.queue, buffer, zero, 0, size, self.events)]

    def buffer_of(self, array: np.ndarray) -> cl.Buffer:
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        return cl.Buffer(self.context, flags, hostbuf=array)

    def upload(self, array: np.ndarray, view: View) -> None:
        """Fills the slot of a view without gaps. A broadcast axis is sent only once."""
        once: Any = *(slice(None if stride else 1) for stride in view.strides), ...
        memory = np.asarray(array)[once].transpose(slowest_first(view.strides))
        if memory.nbytes < _LARGE:
            buffer = self.buffer_of(np.ascontiguousarray(memory, view.dtype))
            self.slots[view.slot] = buffer, buffer.int_ptr, 0
            return
        if not (lines := _lines(memory, view.dtype)):
            memory = np.ascontiguousarray(memory, view.dtype)
        count, length, step = lines or (1, memory.size, memory.size)
        self.allocate(view.slot, memory.nbytes)
        check(library().clblasWriteMatrix(
            raw.clblasRowMajor, count, length, memory.itemsize, memory.ctypes.data, 0, step,
            self.slots[view.slot][1], 0, length, self.queue.int_ptr, 0, None,
        ))

    def download(self, view: View, array: np.ndarray | None = None) -> np.ndarray:
        """Waits for a view that fills its slot, and fetches it into an array, by default new."""
        if array is None:
            array = np.empty(view.shape, view.dtype)
        if not view.size:
            return array
        memory = np.asarray(array).transpose(slowest_first(view.strides))
        lines = _lines(memory, view.dtype)
        landing = memory if lines else np.empty(memory.shape, view.dtype)
        count, length, step = lines or (1, memory.size, memory.size)
        check(library().clblasReadMatrix(
            raw.clblasRowMajor, count, length, landing.itemsize, self.slots[view.slot][1], 0,
            length, landing.ctypes.data, 0, step, self.queue.int_ptr, *self._wait_list(),
        ))
        if not lines:
            memory[...] = landing
        return array

    def as_array(self, view: View, size: int, strides: tuple[int, ...]) -> Array:
        """Hands over a new result. PyOpenCL's checks of a shape would cost more than the call."""
        memory = self.shared.get(view.slot, self.slots[view.slot][0]) if size else None
        return (Array if view.shape else Scalar)(
            None, view.shape, view.dtype, allocator=self.allocator, data=memory, strides=strides,
            events=self.events.copy(),
            _fast=True, _size=size, _context=self.context, _queue=self.queue,
        )

    def blas(self, function: Callable[..., int], arguments: Iterable[Any]) -> None:
        """Calls a C function, given all but its five queue arguments."""
        event = c_void_p()
        count, waits = self._wait_list()
        if status := function(*arguments, 1, c_void_p(self.queue.int_ptr), count, waits, event):
            check(status)
        self.events = [cl.Event.from_int_ptr(event.value, False)]

    def _wait_list(self) -> tuple[int, Any]:
        if len(self.events) == 1:
            return 1, c_void_p(self.events[0].int_ptr)
        handles = [event.int_ptr for event in self.events]
        return len(handles), (c_void_p * len(handles))(*handles) if handles else None


def _lines(memory: np.ndarray, dtype: np.dtype) -> tuple[int, int, int] | None:
    """The count, length and stride of its lines, if C can take an array as a row-major matrix."""
    if memory.dtype != dtype:
        return None
    if memory.flags.c_contiguous:
        return 1, memory.size, memory.size
    if memory.ndim == 2 and memory.strides[1] == dtype.itemsize:
        (count, length), (step, rest) = memory.shape, divmod(memory.strides[0], dtype.itemsize)
        if step >= length and not rest:
            return count, length, step
    return None
