"""The default device."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import Any

import pyopencl as cl

from ._library import Error

_lock = threading.Lock()
_default: tuple[cl.Context, cl.CommandQueue] | None = None


def default_queue() -> cl.CommandQueue:
    """The queue for NumPy arrays: on $PYOPENCL_CTX, the first GPU or the first device."""
    global _default
    with _lock:
        if _default is None:
            # Intel's runtime will not hand out a context that only a queue holds.
            context = _default_context()
            _default = context, cl.CommandQueue(context)
        return _default[1]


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
