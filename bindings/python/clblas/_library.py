"""Finding and loading libclBLAS, its errors, and its one setting."""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import Literal

from . import _raw as raw

_FILE = "libclBLAS.so.2"

MathMode = Literal["default", "strict"]
_MATH_MODES: dict[MathMode, int] = {
    "default": raw.clblasMathDefault,
    "strict": raw.clblasMathStrict,
}


class Error(RuntimeError):
    """A failure in the library. `status` is its clblasStatus or OpenCL error code."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[0])


def library_path() -> str:
    """$CLBLAS_LIBRARY, or else the package's copy of the library, or the system's."""
    bundled = Path(__file__).with_name(_FILE)
    return os.getenv("CLBLAS_LIBRARY") or (str(bundled) if bundled.exists() else _FILE)


@functools.cache
def library() -> raw.Library:
    """The C interface, which is loaded by the first call."""
    try:
        return raw.Library(library_path())
    except (OSError, AttributeError) as error:  # AMD's library lacks some symbols
        advice = "install the clblas wheel, or set CLBLAS_LIBRARY to this project's library"
        raise OSError(f"cannot load libclBLAS ({error}): {advice}") from error


def check(status: int) -> None:
    """Raises the calling thread's last error if the status is a failure."""
    if status != raw.clblasSuccess:
        raise Error(library().clblasLastError().decode(errors="replace"), status)


def get_math_mode() -> MathMode:
    """The mode in force; see set_math_mode."""
    value = library().clblasGetMathMode()
    return next(mode for mode in _MATH_MODES if _MATH_MODES[mode] == value)


def set_math_mode(mode: MathMode) -> None:
    """Sets how level 3 may multiply float32 and complex64, for the whole process.

    "default" uses the matrix units where that is faster; "strict" keeps to plain
    fused multiply-adds.
    """
    if mode not in _MATH_MODES:
        raise ValueError(f"mode is {mode!r}, but must be 'default' or 'strict'")
    check(library().clblasSetMathMode(_MATH_MODES[mode]))
