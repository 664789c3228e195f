"""The default device, and the commands that move arrays to, from and within one."""

from __future__ import annotations

import ctypes
import math
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.lib.stride_tricks import as_strided
from pyopencl.tools import first_arg_dependent_memoize

from . import _raw as raw
from ._library import Error, check
from ._view import Shape, View, dense_strides

_lock = threading.Lock()  # over the default queue, and the copy kernels' arguments
_default_queue = None


def default_queue() -> cl.CommandQueue:
    """The queue for NumPy arrays: on $PYOPENCL_CTX, the first GPU or the first device."""
    global _default_queue
    with _lock:
        if _default_queue is None:
            _default_queue = cl.CommandQueue(_default_context())
        return _default_queue


def _default_context() -> cl.Context:
    if "PYOPENCL_CTX" in os.environ:
        return cl.create_some_context(interactive=False)
    devices = [d for p in _listed(cl.get_platforms) for d in _listed(p.get_devices)]
    if not devices:
        advice = "install your GPU's OpenCL driver, or PoCL for the CPU"
        raise Error(f"no OpenCL device: {advice}", cl.status_code.DEVICE_NOT_FOUND)
    return cl.Context([min(devices, key=lambda d: not d.type & cl.device_type.GPU)])


def _listed(query: Callable[[], list[Any]]) -> list[Any]:
    """One broken driver must not hide the devices of the others."""
    try:
        return query()
    except cl.Error:
        return []


_C_TYPES = {
    "b1": "uchar", "i1": "char", "i2": "short", "i4": "int", "i8": "long",
    "u1": "uchar", "u2": "ushort", "u4": "uint", "u8": "ulong",
    "f2": "half", "f4": "float", "f8": "double", "c8": "float", "c16": "double",
}


@first_arg_dependent_memoize
def _copy_kernel(context: cl.Context, source: np.dtype, target: np.dtype) -> cl.Kernel:
    options = []
    for side, dtype in ("SOURCE", source), ("TARGET", target):
        options += [
            f"-D{side}={_C_TYPES[dtype.str[1:]]}",
            f"-D{side}_PARTS={1 + (dtype.kind == 'c')}",
            f"-D{side}_IS_HALF={int(dtype == np.float16)}",
        ]
    text = Path(__file__).with_name("copy.cl").read_text()
    return cl.Program(context, text).build(options).copy


class Chain:
    """Commands on a queue, each after the last, so that the queue may be out of order."""

    def __init__(self, queue: cl.CommandQueue, events: Iterable[cl.Event]) -> None:
        self.queue, self.context, self.events = queue, queue.context, list(events)

    def empty(
        self, shape: Shape, dtype: np.dtype, order: int = raw.clblasRowMajor,
        allocator: Callable[[int], Any] | None = None,
    ) -> View:
        size = math.prod(shape) * dtype.itemsize
        flags = cl.mem_flags.READ_WRITE
        buffer = allocator(size) if allocator else cl.Buffer(self.context, flags, size)
        return View(buffer, dtype, 0, shape, dense_strides(shape, order))

    def clear(self, view: View) -> None:
        """Zeroes a view that empty() made."""
        size = math.prod(view.shape) * view.dtype.itemsize
        zero = np.zeros(1, view.dtype)
        self.events = [
            cl.enqueue_fill_buffer(self.queue, view.buffer, zero, 0, size, self.events)
        ]

    def upload(self, array: np.ndarray, dtype: np.dtype) -> View:
        """Sends an array in the order that it has, and a broadcast axis only once."""
        once = [n if stride else 1 for n, stride in zip(array.shape, array.strides)]
        dense = as_strided(array, once, array.strides).astype(dtype, copy=False)
        memory = dense.transpose(np.argsort(dense.strides)[::-1])
        if not memory.flags.c_contiguous:
            return self.upload(np.broadcast_to(dense.copy("K"), array.shape), dtype)
        strides = np.broadcast_to(dense, array.shape).strides
        steps = tuple(stride // dtype.itemsize for stride in strides)
        return View(self._buffer_of(memory), dtype, 0, array.shape, steps)

    def _buffer_of(self, array: np.ndarray) -> cl.Buffer:
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        return cl.Buffer(self.context, flags, hostbuf=array)

    def download(self, view: View) -> np.ndarray:
        """Waits for, and fetches, a view that empty() or upload() made."""
        memory = np.empty(math.prod(view.shape), view.dtype)
        cl.enqueue_copy(self.queue, memory, view.buffer, wait_for=self.events)
        strides = [stride * view.dtype.itemsize for stride in view.strides]
        return np.ndarray(view.shape, view.dtype, memory, strides=strides)

    def copy(self, source: View, target: View) -> None:
        """PyOpenCL's own copies and casts take neither strides nor float16."""
        axes = zip(target.shape, source.strides, target.strides)
        fastest_first = sorted(axes, key=lambda axis: abs(axis[2])) or [(1, 0, 0)]
        table = self._buffer_of(np.array(fastest_first, np.int64))
        count = math.prod(target.shape)
        numbers = count, len(fastest_first), source.offset, target.offset
        with _lock:
            kernel = _copy_kernel(self.context, source.dtype, target.dtype)
            query = cl.kernel_work_group_info.WORK_GROUP_SIZE
            group = min(128, kernel.get_work_group_info(query, self.queue.device))
            event = kernel(
                self.queue, (count + -count % group,), (group,), *map(np.int64, numbers),
                table, source.buffer, target.buffer, wait_for=self.events,
            )
        self.events = [event]

    def blas(self, function: Callable[..., int], arguments: Iterable[Any]) -> None:
        """Calls a BLAS function, given all but its five queue arguments."""
        handles = [event.int_ptr for event in self.events]
        waits = (ctypes.c_void_p * len(handles))(*handles) if handles else None
        queue, event = ctypes.c_void_p(self.queue.int_ptr), ctypes.c_void_p()
        check(function(*arguments, 1, queue, len(handles), waits, event))
        self.events = [cl.Event.from_int_ptr(event.value, retain=False)]
