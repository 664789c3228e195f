import zlib

import numpy as np
import pyopencl as cl
import pytest

import clblas
from clblas._chain import Chain
from clblas._kernels import Kernel


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="every precision, and more random cases")


def pytest_generate_tests(metafunc):
    """Each precision costs a set of kernel builds, so the short form keeps to two."""
    if "precision" in metafunc.fixturenames:
        others = ["float64", "complex64"] * metafunc.config.getoption("long")
        metafunc.parametrize("precision", ["float32", "complex128", *others])


@pytest.fixture
def rounds(request):
    """A factor for the number of random cases."""
    return 10 if request.config.getoption("long") else 1


@pytest.fixture
def rng(request):
    return np.random.default_rng(zlib.crc32(request.node.name.encode()))


@pytest.fixture
def queue():
    return clblas.default_queue()


@pytest.fixture
def unordered_queue(queue):
    flags = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    return cl.CommandQueue(queue.context, properties=flags)


@pytest.fixture
def launches(monkeypatch):
    """The names of the C functions, and of the package's own kernels, as they are called."""
    names, blas, run = [], Chain.blas, Kernel.__call__
    monkeypatch.setattr(Chain, "blas", lambda c, f, a: names.append(f.__name__) or blas(c, f, a))
    monkeypatch.setattr(Kernel, "__call__", lambda k, c: names.append(k.name) or run(k, c))
    return names
