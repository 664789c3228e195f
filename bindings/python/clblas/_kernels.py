"""The package's own kernels, for the strides and types that the library does not take."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.tools import first_arg_dependent_memoize

from ._chain import Chain
from ._view import Shape, View, merge, slowest_first

_lock = threading.Lock()  # over the kernels' arguments

_C_TYPES = {
    "b1": "uchar", "i1": "char", "i2": "short", "i4": "int", "i8": "long",
    "u1": "uchar", "u2": "ushort", "u4": "uint", "u8": "ulong",
    "f2": "half", "f4": "float", "f8": "double", "c8": "float", "c16": "double",
}


@first_arg_dependent_memoize
def _build(context: cl.Context, name: str, options: tuple[str, ...]) -> cl.Kernel:
    text = Path(__file__).with_name("strided.cl").read_text()
    with warnings.catch_warnings():  # NVIDIA's compiler remarks on every kernel
        warnings.simplefilter("ignore", cl.CompilerWarning)
        return cl.Kernel(cl.Program(context, text).build(list(options)), name)


class Kernel:
    """A step that runs a kernel of strided.cl, for each element of two views of one shape.

    `labels` has the strides of the elements' labels, and `arguments` are the kernel's last.
    """

    def __init__(
        self, name: str, source: View, target: View, labels: Shape,
        arguments: Sequence[Any] = (), *, addend: int = 0, conjugate: bool = False,
    ) -> None:
        self.name, self.source, self.target, self.arguments = name, source, target, arguments
        options = [f"-DKERNEL_{name}", f"-DADDEND={addend}", f"-DCONJUGATE={int(conjugate)}"]
        for side, dtype in ("SOURCE", source.dtype), ("TARGET", target.dtype):
            options += [
                f"-D{side}={_C_TYPES[dtype.str[1:]]}",
                f"-D{side}_PARTS={1 + (dtype.kind == 'c')}",
                f"-D{side}_IS_HALF={int(dtype == np.float16)}",
            ]
        self.options = tuple(options)
        order = slowest_first(target.strides)
        views = source, target, target._replace(strides=labels)
        axes = merge(target.transpose(order).shape, *(v.transpose(order).strides for v in views))
        fastest_first = [(axis.length, *axis.strides) for axis in reversed(axes)]
        self.axes = np.array(fastest_first or [(1, 0, 0, 0)], np.int64)

    def __call__(self, chain: Chain) -> None:
        source, _, source_start = chain.slots[self.source.slot]
        target, _, target_start = chain.slots[self.target.slot]
        count = self.target.size
        starts = source_start + self.source.offset, target_start + self.target.offset
        with _lock:
            kernel = _build(chain.context, self.name, self.options)
            query = cl.kernel_work_group_info.WORK_GROUP_SIZE
            group = min(128, kernel.get_work_group_info(query, chain.queue.device))
            event = kernel(
                chain.queue, (count + -count % group,), (group,),
                *map(np.int64, (count, len(self.axes), *starts)), chain.buffer_of(self.axes),
                source, target, *self.arguments, wait_for=chain.events,
            )
        chain.events = [event]
