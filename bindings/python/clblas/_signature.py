"""Checking a routine's arguments, and choosing the C function that serves them."""

from __future__ import annotations

import functools
import math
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
Trans = Literal["N", "T", "C", 0, 1, 2]
Side = Literal["left", "right", 0, 1]
_Value = TypeVar("_Value")

_LETTERS = {"f2": "H", "f4": "S", "f8": "D", "c8": "C", "c16": "Z"}

# The C functions that are not simply a precision's letter and the routine's name.
_RENAMED = {
    "Cnrm2": "Scnrm2", "Znrm2": "Dznrm2", "Casum": "Scasum", "Zasum": "Dzasum",
    "Crot": "Csrot", "Zrot": "Zdrot",
    **{f"{p}{name}qr": f"{p}un{name[2]}qr" for p in "CZ" for name in ("orm", "org")},
    **{f"{p}i{name}": f"i{p}{name}" for p in "SDCZ" for name in ("amax", "amin")},
    **{
        f"{p[0]}{name}_by_real": p + name
        for p in ("H", "S", "D", "Cs", "Zd") for name in ("scal", "scalQuotient")
    },
    **{f"{p}{name}": f"{p}{name}u" for p in "CZ" for name in ("dot", "ger")},
    # On real numbers, conjugation does nothing.
    **{f"{p}{name}{end}": p + name for p in "HSD" for name in ("dot", "ger") for end in "uc"},
    **{f"{p}he{end}": f"{p}sy{end}" for p in "SD" for end in ("mv", "r", "r2", "mm", "rk", "r2k")},
    **{f"{p}h{end}": f"{p}s{end}" for p in "SD" for end in ("bmv", "pmv", "pr", "pr2")},
}


class Layout(NamedTuple):
    """All that a plan may know of an operand. The strides count bytes."""

    dtype: np.dtype
    shape: Shape
    strides: Shape
    kind: str  # "device", "host", "read-only", "masked", or the type of what is not an array

    @classmethod
    def of(cls, dtype: np.dtype, shape: Any, strides: Any, kind: str) -> Layout:
        """A PyOpenCL array's shape and strides may hold NumPy's integers, which overflow."""
        return cls(dtype, tuple(map(int, shape)), tuple(map(int, strides)), kind)


class Parameter(NamedTuple):
    name: str
    stacked: bool  # whether it may have further axes, in front
    axes: str  # a letter for each, or "*" for any shape, which then counts as a vector of n
    is_output: bool
    is_optional: bool


@functools.cache
def parse(signature: str) -> list[Parameter]:
    """Reads a signature such as "a[...mn] x[...n] -> y[...m]?"."""
    return [
        Parameter(name, bool(dots), axes, bool(side), bool(mark))
        for side, text in enumerate(signature.split("->"))
        for name, dots, axes, mark in re.findall(r"(\w+)\[(\.*)([\w*]*)\](\??)", text)
    ]


def check_operand(parameter: Parameter, layout: Layout | None) -> None:
    name = parameter.name
    if layout is None:
        if not parameter.is_optional:
            raise TypeError(f"{name} must be an array, not None")
    elif layout.kind == "masked":
        raise TypeError(f"{name} has masked elements, which BLAS cannot leave out")
    elif parameter.is_output and layout.kind == "read-only":
        raise ValueError(f"{name} is written to, but is read-only")
    elif parameter.is_output and layout.kind not in ("device", "host"):
        raise TypeError(f"{name} must be an array, since it is written to, not a {layout.kind}")
    elif layout.dtype.kind not in "biufc":
        raise TypeError(f"{name} has dtype {layout.dtype}, but must hold numbers")
    elif layout.kind == "device" and not layout.dtype.isnative:
        raise TypeError(f"{name} must be in the native byte order")


def as_number(name: str, value: Any) -> complex:
    """A float, or a complex if it has an imaginary part. One on a device is fetched."""
    if isinstance(value, (float, int, np.floating)):
        return float(value)
    if isinstance(value, (Array, np.ndarray, np.bool_)) and value.shape == ():
        value = (value.get() if isinstance(value, Array) else value).item()
    if not isinstance(value, numbers.Complex):
        raise TypeError(f"{name} must be a number, not a {type(value).__name__}")
    number = complex(value)
    return number if number.imag else number.real


def match(given: Mapping[Parameter, Shape]) -> tuple[dict[str, int], Shape]:
    """The length of each axis of a signature, and the shape of the stack."""
    free = {p: shape for p, shape in given.items() if p.axes == "*"}
    if len(set(free.values())) > 1:
        found = ", ".join(f"{p.name}{shape}" for p, shape in free.items())
        raise ValueError(f"the shapes must be the same, but are {found}")
    sizes = {"n": math.prod(next(iter(free.values())))} if free else {}
    fixed = {p: shape for p, shape in given.items() if p not in free}
    stacks = {}
    try:
        for p, shape in fixed.items():
            extra = len(shape) - len(p.axes)
            stacks[p] = shape[:extra]
            agrees = all(sizes.setdefault(axis, n) == n for axis, n in zip(p.axes, shape[extra:]))
            if extra < 0 or (extra and not p.stacked) or not agrees:
                raise ValueError
        stack = np.broadcast_shapes(*stacks.values()) if any(stacks.values()) else ()
        if any(p.is_output and own != stack for p, own in stacks.items()):
            raise ValueError
    except ValueError:
        wanted = ", ".join(f"{p.name}({', '.join(['...'] * p.stacked + [*p.axes])})" for p in fixed)
        found = ", ".join(f"{p.name}{shape}" for p, shape in fixed.items())
        raise ValueError(f"the shapes must be {wanted}, but are {found}") from None
    return sizes, stack


def letter(dtype: np.dtype) -> str:
    """The letter of a precision in the names of the C functions."""
    return _LETTERS.get(dtype.str[1:], "?")


def function_name(routine: str, dtype: np.dtype) -> str | None:
    """The C function for a routine in a precision, if there is one."""
    name = letter(dtype) + routine
    function = "clblas" + _RENAMED.get(name, name)
    return function if function in raw.PROTOTYPES else None


def precision(routine: str, dtypes: Iterable[np.dtype], is_complex: bool) -> np.dtype:
    """The dtype to compute in."""
    common = np.result_type(*dtypes)
    if common.kind not in "fc":
        common = np.dtype(np.float64)
    if is_complex:
        common = np.result_type(common, np.complex64)
    for dtype in common, np.result_type(common, np.float32):
        if function_name(routine, dtype):
            return dtype
    raise TypeError(f"there is no {routine} for {common}")


def real_type(dtype: np.dtype) -> np.dtype:
    """The type of a norm."""
    return np.result_type(np.finfo(dtype).dtype, np.float32)


def choose(name: str, value: Any, choices: Mapping[Any, _Value]) -> _Value:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}, but must be one of {[*choices]}")
    return choices[value]


def trans_letter(trans: Trans, name: str = "trans") -> Trans:
    """SciPy writes "N", "T" and "C" as 0, 1 and 2."""
    letters: dict[Trans, Trans] = {"N": "N", "T": "T", "C": "C", 0: "N", 1: "T", 2: "C"}
    return choose(name, trans, letters)


def trans_flag(trans: Trans, flipped: bool = False) -> int:
    """The flag for op(a). If the call sees a's transpose, trans must not conjugate."""
    trans = trans_letter(trans)
    if trans == "N":
        return raw.clblasTrans if flipped else raw.clblasNoTrans
    if flipped:
        return raw.clblasNoTrans
    return raw.clblasTrans if trans == "T" else raw.clblasConjTrans


def operated(axes: str, trans: Trans) -> str:
    """The axes of a, given those of op(a)."""
    return axes if trans_letter(trans) == "N" else axes[::-1]


def vector_axes(trans: Trans) -> tuple[str, str]:
    """The axes of x and of op(a) @ x, for a matrix of m by n."""
    axes = operated("mn", trans)
    return axes[1], axes[0]


def side_flag(side: Side) -> tuple[int, str]:
    """The flag, and the axes of a square matrix on that side of one of m by n."""
    left, right = (raw.clblasLeft, "mm"), (raw.clblasRight, "nn")
    return choose("side", side, {"left": left, "right": right, 0: left, 1: right})


def truth(name: str, value: bool) -> bool:
    """Refuses BLAS's letters, of which "U" would be as true as "L"."""
    if isinstance(value, str):
        raise TypeError(f"{name} is {value!r}, but must be True or False")
    return bool(value)


def uplo_flag(lower: bool, flipped: bool = False) -> int:
    return raw.clblasLower if truth("lower", lower) != flipped else raw.clblasUpper


def diag_flag(unit_diagonal: bool) -> int:
    return raw.clblasUnit if truth("unit_diagonal", unit_diagonal) else raw.clblasNonUnit
