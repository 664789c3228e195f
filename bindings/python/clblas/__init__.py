"""BLAS on OpenCL devices, for PyOpenCL and NumPy arrays.

Every routine takes its precision, sizes and layout from its arrays. An output that is
given is updated in place and returned; one that is left out starts as zeros, on the
device if any operand is there and as a NumPy array otherwise.

Every routine also takes `queue`, which defaults to that of its arrays or else to
default_queue(), and `wait_for`, a list of events. It waits for those and for the events
of its arrays, and then gives them its own event in place of those.

clblas.linalg has factorizations and solvers.
"""

from . import _raw as raw
from . import linalg as linalg
from ._cdef import CDEF
from ._chain import Scalar
from ._device import default_queue
from ._elementwise import dgmm, geam, hadamard
from ._level1 import axpby, axpy, convert, copy, rot, rotg, rotm, rotmg, scal, swap
from ._level2 import (
    gbmv,
    hbmv,
    hemv,
    hpmv,
    sbmv,
    spmv,
    symv,
    tbmv,
    tbsv,
    tpmv,
    tpsv,
    trmv,
    trsv,
)
from ._level3 import hemm, her2k, herk, symm, syr2k, syrk, trmm, trsm
from ._library import Error, get_math_mode, library, library_path, set_math_mode
from ._products import gemm, gemv, matmul
from ._reductions import asum, dot, dotc, dotu, iamax, iamin, nrm2
from ._reductions import sum as sum
from ._updates import ger, gerc, geru, her, her2, hpr, hpr2, spr, spr2, syr, syr2

__version__ = "2.12.0"

# linalg and sum are left out, so that `import *` hides neither NumPy's nor Python's.
__all__ = [
    "CDEF", "Error", "Scalar", "asum", "axpby", "axpy", "convert", "copy", "default_queue",
    "dgmm", "dot", "dotc", "dotu", "gbmv", "geam", "gemm", "gemv", "ger", "gerc", "geru",
    "get_math_mode", "hadamard", "hbmv", "hemm", "hemv", "her", "her2", "her2k", "herk",
    "hpmv", "hpr", "hpr2", "iamax", "iamin", "library", "library_path", "matmul", "nrm2",
    "raw", "rot", "rotg", "rotm", "rotmg", "sbmv", "scal", "set_math_mode", "spmv", "spr",
    "spr2", "swap", "symm", "symv", "syr", "syr2", "syr2k", "syrk", "tbmv", "tbsv", "tpmv",
    "tpsv", "trmm", "trmv", "trsm", "trsv",
]
