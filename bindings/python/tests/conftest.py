import pyopencl as cl
import pytest

import clblas


@pytest.fixture
def queue():
    return clblas.default_queue()


@pytest.fixture
def unordered_queue(queue):
    flags = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    return cl.CommandQueue(queue.context, properties=flags)
