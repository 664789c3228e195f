"""Arrays in awkward layouts. They hold small integers, so that most results are exact."""

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

import clblas

GUARD = 99
LAYOUTS = ["rows", "columns", "block", "transposed block", "stepped", "reversed", "upside down"]


def integers(rng, shape, dtype):
    values = rng.integers(-3, 4, shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * rng.integers(-3, 4, shape)
    return np.asarray(values).astype(dtype)


def to_device(array):
    return cl_array.to_device(clblas.default_queue(), array)


def fetch(array):
    """Like get(), for any strides."""
    if not isinstance(array, cl_array.Array):
        return array
    if not array.size:
        return np.empty(array.shape, array.dtype)
    memory = np.empty(array.base_data.size, np.uint8)
    cl.enqueue_copy(array.queue, memory, array.base_data, wait_for=array.events)
    return np.ndarray(array.shape, array.dtype, memory, array.offset, array.strides)


class Placed:
    """Values as a view of a larger array, whose other elements must not change."""

    def __init__(self, values, layout, on_device=True):
        self.transpose = layout in ("columns", "transposed block")
        stored = values.T if self.transpose else values
        self.index, shape = [], []
        for axis, n in enumerate(stored.shape):
            if layout in ("rows", "columns"):
                length, part = n, slice(None)
            elif layout == "stepped":
                length, part = 2 * n + 1, slice(1, 2 * n + 1, 2)
            elif layout == "reversed" or (layout == "upside down" and axis == 0):
                length, part = n + 2, slice(n, 0, -1)
            else:
                length, part = n + 3, slice(1, n + 1)
            shape.append(length)
            self.index.append(part)
        self.index = (*self.index, ...)
        self.whole = np.full(shape, GUARD, values.dtype)
        self.whole[self.index] = stored
        if on_device:
            self.whole = to_device(self.whole)
        part = self.whole[self.index]
        self.array = part.T if self.transpose else part

    def guards_are_intact(self):
        whole = fetch(self.whole).copy()
        whole[self.index] = GUARD
        return (whole == GUARD).all()
