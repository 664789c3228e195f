"""Level 3 on NumPy arrays, which the library takes where they lie and moves in tiles."""

from __future__ import annotations

from ctypes import c_void_p
from typing import Any

import numpy as np

from ._call import Call, Request
from ._chain import Chain
from ._launch import Argument, Number
from ._library import check, library
from ._plan import Overlaps, Triangle
from ._raw import PROTOTYPES
from ._signature import function_name
from ._view import OVERLAP_EFFORT, Shape, View


def level3(request: Request, routine: str, signature: str, *, overwrite: bool = False) -> Call:
    """Starts a plan, which is a HostCall if the library has a function for one."""
    call = Call(request, routine, signature, overwrite=overwrite)
    has_function = f"{function_name(routine, call.dtype)}Host" in PROTOTYPES
    if has_function and all(call.sizes.values()) and not (call.stack or call.has_device_arrays):
        return HostCall(request, routine, signature, overwrite=overwrite)
    return call


def _array(chain: Chain, view: View) -> np.ndarray:
    """What a view covers, which here is always the whole of a slot."""
    return np.asarray(chain.slots[view.slot][0]).reshape(view.shape)


class HostCall(Call):
    """A Call whose slots hold NumPy arrays. NumPy stages those that BLAS cannot describe."""

    def bind(self, chain: Chain) -> Overlaps:
        """Beside the inputs that the output overlaps, this names the misaligned operands."""
        output, staged = chain.arrays[-1], []
        for slot, array in enumerate(chain.arrays):
            if array is None:
                continue
            chain.slots[slot] = array, 0, 0
            is_aligned = array.flags.aligned and not any(s % array.itemsize for s in array.strides)
            has_rival = output is not None and slot < len(chain.arrays) - 1
            if not is_aligned or (has_rival and np.may_share_memory(array, output, OVERLAP_EFFORT)):
                staged.append((slot, False))
        return tuple(staged)

    def _send(self, name: str) -> View:
        view = self._where_it_lies(name)
        self._check_written(name)
        if name in self.outputs:
            self.results.append(lambda chain: chain.arrays[view.slot])
        return view

    def allocate(self, view: View, is_result: bool = False) -> View:
        strides = [stride * view.dtype.itemsize for stride in view.strides]

        def step(chain: Chain) -> None:
            chain.slots[view.slot] = np.ndarray(view.shape, view.dtype, strides=strides), 0, 0

        self.steps.append(step)
        return view

    def output(self, shape: Shape, dtype: Any) -> View:
        view = self.allocate(self.dense_view(shape, dtype))
        if shape:
            self.results.append(lambda chain: chain.slots[view.slot][0])
        else:
            self.results.append(lambda chain: _array(chain, view)[()])
        return view

    def clear(self, view: View) -> View:
        self.steps.append(lambda chain: _array(chain, view).fill(0))
        return view

    def copy(self, source: View, target: View, triangle: Triangle = None, **_: Any) -> View:
        self.steps.append(lambda chain: np.copyto(_array(chain, target), _array(chain, source)))
        return target

    def launch(self, routine: str, dtype: np.dtype, *arguments: Any) -> None:
        function = getattr(library(), f"{function_name(routine, dtype)}Host")

        def spread(chain: Chain, argument: Any) -> tuple[Any, ...]:
            if isinstance(argument, Argument):
                return _array(chain, argument.view).ctypes.data, argument.step
            if isinstance(argument, Number):
                return (chain.numbers[argument.name],)
            return argument if isinstance(argument, tuple) else (argument,)

        def step(chain: Chain) -> None:
            values = [value for argument in arguments for value in spread(chain, argument)]
            check(function(*values, 1, c_void_p(chain.queue.int_ptr), None))

        self.steps.append(step)
