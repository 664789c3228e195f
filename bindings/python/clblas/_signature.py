"""Checking a routine's arguments, and choosing the C function that serves them."""

from __future__ import annotations

import functools
import numbers
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from . import _raw as raw
from ._view import Shape

Operand = Any  # a PyOpenCL array, or what np.asarray takes
Output = Any  # a PyOpenCL or NumPy array
Queue: TypeAlias = cl.CommandQueue | None
Events: TypeAlias = Iterable[cl.Event] | None
Trans = Literal["N", "T", "C"]
Side = Literal["left", "right"]
_Value = TypeVar("_Value")

_LETTERS = {"f2": "H", "f4": "S", "f8": "D", "c8": "C", "c16": "Z"}

# The C functions that are not simply a precision's letter and the routine's name.
_RENAMED = {
    "Cnrm2": "Scnrm2", "Znrm2": "Dznrm2", "Casum": "Scasum", "Zasum": "Dzasum",
    "Crot": "Csrot", "Zrot": "Zdrot", "Cscal_by_real": "Csscal", "Zscal_by_real": "Zdscal",
    **{f"{p}scal_by_real": f"{p}scal" for p in "HSD"},
    **{f"{p}iamax": f"i{p}amax" for p in "SDCZ"},
    **{f"{p}{name}": f"{p}{name}u" for p in "CZ" for name in ("dot", "ger")},
    # On real numbers, conjugation does nothing.
    **{f"{p}{name}{end}": p + name for p in "HSD" for name in ("dot", "ger") for end in "uc"},
    **{f"{p}he{end}": f"{p}sy{end}" for p in "SD" for end in ("mv", "r", "r2", "mm", "rk", "r2k")},
    **{f"{p}h{end}": f"{p}s{end}" for p in "SD" for end in ("bmv", "pmv", "pr", "pr2")},
}


class Parameter(NamedTuple):
    name: str
    stacked: bool  # whether it may have further axes, in front
    axes: str
    is_output: bool
    is_optional: bool


@functools.cache
def parse(signature: str) -> list[Parameter]:
    """Reads a signature such as "a[...mn] x[...n] -> y[...m]?"."""
    return [
        Parameter(name, bool(dots), axes, bool(side), bool(mark))
        for side, text in enumerate(signature.split("->"))
        for name, dots, axes, mark in re.findall(r"(\w+)\[(\.*)(\w*)\](\??)", text)
    ]


def as_array(parameter: Parameter, value: Any) -> Any:
    """A PyOpenCL or NumPy array of numbers."""
    name = parameter.name
    if parameter.is_output and not isinstance(value, (Array, np.ndarray)):
        kind = type(value).__name__
        raise TypeError(f"{name} must be an array, since it is written to, not a {kind}")
    array = value if isinstance(value, Array) else np.asarray(value)
    if array.dtype.kind not in "biufc":
        raise TypeError(f"{name} has dtype {array.dtype}, but must hold numbers")
    if parameter.is_output and isinstance(array, np.ndarray) and not array.flags.writeable:
        raise ValueError(f"{name} is written to, but is read-only")
    return array


def as_number(name: str, value: Any) -> complex:
    """A float, or a complex if it has an imaginary part. One on a device is fetched."""
    if isinstance(value, (Array, np.ndarray, np.bool_)) and value.shape == ():
        value = (value.get() if isinstance(value, Array) else value).item()
    if not isinstance(value, numbers.Complex):
        raise TypeError(f"{name} must be a number, not a {type(value).__name__}")
    number = complex(value)
    return number if number.imag else number.real


def match(parameters: list[Parameter], arrays: Mapping[str, Any]) -> tuple[dict[str, int], Shape]:
    """The length of each axis of a signature, and the shape of the stack."""
    sizes: dict[str, int] = {}
    stacks = []
    given = [p for p in parameters if p.name in arrays]
    try:
        for p in given:
            shape = tuple(map(int, arrays[p.name].shape))
            extra = len(shape) - len(p.axes)
            stacks.append(shape[:extra])
            lengths = zip(p.axes, shape[extra:])
            agrees = all(sizes.setdefault(axis, n) == n for axis, n in lengths)
            if extra < 0 or (extra and not p.stacked) or not agrees:
                raise ValueError
        stack = np.broadcast_shapes(*stacks) if any(stacks) else ()
        if any(p.is_output and own != stack for p, own in zip(given, stacks)):
            raise ValueError
    except ValueError:
        wanted = ", ".join(f"{p.name}({', '.join(['...'] * p.stacked + [*p.axes])})" for p in given)
        found = ", ".join(f"{p.name}{arrays[p.name].shape}" for p in given)
        raise ValueError(f"the shapes must be {wanted}, but are {found}") from None
    return sizes, stack


@functools.cache
def precision(routine: str, dtypes: tuple[np.dtype, ...], is_complex: bool) -> tuple[np.dtype, str]:
    """The dtype to compute in, and the name of the C function for it."""
    common = np.result_type(*dtypes)
    if common.kind not in "fc":
        common = np.dtype(np.float64)
    if is_complex:
        common = np.result_type(common, np.complex64)
    for dtype in common, np.result_type(common, np.float32):
        name = _LETTERS.get(dtype.str[1:], "?") + routine
        if (function := "clblas" + _RENAMED.get(name, name)) in raw.PROTOTYPES:
            return dtype, function
    raise TypeError(f"there is no {routine} for {common}")


def _choose(name: str, value: str, choices: Mapping[str, _Value]) -> _Value:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}, but must be one of {[*choices]}")
    return choices[value]


def trans_flag(trans: Trans, flipped: bool = False) -> int:
    """The flag for op(a). If the call sees a's transpose, trans must not conjugate."""
    flags = {"N": raw.clblasNoTrans, "T": raw.clblasTrans, "C": raw.clblasConjTrans}
    flag = _choose("trans", trans, flags)
    return flags["T" if trans == "N" else "N"] if flipped else flag


def operated(axes: str, trans: Trans) -> str:
    """The axes of a, given those of op(a)."""
    return axes if trans_flag(trans) == raw.clblasNoTrans else axes[::-1]


def vector_axes(trans: Trans) -> tuple[str, str]:
    """The axes of x and of op(a) @ x, for a matrix of m by n."""
    axes = operated("mn", trans)
    return axes[1], axes[0]


def side_flag(side: Side) -> tuple[int, str]:
    """The flag, and the axes of a square matrix on that side of one of m by n."""
    sides = {"left": (raw.clblasLeft, "mm"), "right": (raw.clblasRight, "nn")}
    return _choose("side", side, sides)


def uplo_flag(lower: bool, flipped: bool = False) -> int:
    return raw.clblasLower if bool(lower) != flipped else raw.clblasUpper


def diag_flag(unit_diagonal: bool) -> int:
    return raw.clblasUnit if unit_diagonal else raw.clblasNonUnit
