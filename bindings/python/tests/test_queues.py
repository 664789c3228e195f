"""Queues, events, threads and shared virtual memory."""

import contextlib
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pyopencl.tools
import pytest
from arrays import integers, to_device

import clblas


@pytest.fixture
def a():
    return integers(np.random.default_rng(0), (40, 40), "f")


@contextlib.contextmanager
def closed_gate(queue):
    """It opens by itself in the end, so that a call that waits fails its test and does not hang."""
    gate, is_over = cl.UserEvent(queue.context), threading.Event()

    def open_gate():
        is_over.wait(300)
        gate.set_status(cl.command_execution_status.COMPLETE)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(open_gate)
        try:
            yield gate
        finally:
            is_over.set()


def are_held_back(*arrays):
    """To be asserted once the gate is open, since a failure's report would fetch the arrays."""
    running = cl.command_execution_status.RUNNING
    return all(array.events[-1].command_execution_status > running for array in arrays)


@pytest.mark.parametrize("through", ["wait_for", "input", "output"])
def test_events(through, unordered_queue):
    x, y = (cl_array.to_device(unordered_queue, np.zeros(8, "f")) for _ in range(2))
    with closed_gate(unordered_queue) as gate:
        filled = cl.enqueue_fill_buffer(unordered_queue, x.data, np.float32(3), 0, 32, [gate])
        if through != "wait_for":
            (x if through == "input" else y).add_event(filled)
        clblas.axpy(2, x, y, wait_for=[filled] if through == "wait_for" else None)
        total = clblas.asum(clblas.matmul(y.reshape(2, 4)[:, ::2], y[:2]))
        unordered_queue.flush()
        waited = are_held_back(y, total)
    assert waited and total.get() == 144


def test_choice_of_queue(a, queue, unordered_queue):
    m = to_device(a)
    assert clblas.matmul(m, m).queue == queue
    assert clblas.matmul(m, m, queue=unordered_queue).queue == unordered_queue
    np.testing.assert_array_equal(clblas.matmul(a, a, queue=unordered_queue), a @ a)
    with pytest.raises(ValueError, match="none of the arrays has a queue"):
        clblas.nrm2(m[0].with_queue(None))
    other = cl.Context([queue.device])
    with pytest.raises(ValueError, match="x and the queue belong to different contexts"):
        clblas.nrm2(m[0], queue=cl.CommandQueue(other))


def test_threads(a):
    def is_right(i):
        part = to_device(a)[i::2, ::-1]
        return (clblas.gemm(part, a, alpha=i).get() == i * a[i::2, ::-1] @ a).all()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_right, range(32)))


def test_a_write_waits_for_earlier_reads(a, unordered_queue):
    m, x = (cl_array.to_device(unordered_queue, v) for v in (a, a[0]))
    other = to_device(a[0])  # on another queue, since a driver may keep any queue in order
    with closed_gate(unordered_queue) as gate:
        y = clblas.gemv(clblas.gemm(m, m, wait_for=[gate]), x)
        clblas.scal(5, x[::-1])
        unordered_queue.flush()
        clblas.scal(5, other[::-1]).finish()  # time enough for x to be scaled, were it free
        waited = are_held_back(x)
    assert waited
    np.testing.assert_array_equal(y.get(), a @ a @ a[0])
    np.testing.assert_array_equal(x.get(), 5 * a[0])


def test_an_iteration_never_waits(unordered_queue):
    x, y = (cl_array.to_device(unordered_queue, np.float32([0, 1])) for _ in range(2))
    with closed_gate(unordered_queue) as gate:
        x.add_event(gate)
        for _ in range(30):
            clblas.scal(clblas.nrm2(x), clblas.axpy(clblas.dot(x, x), x, y))
        index = clblas.iamax(y)
        waited = are_held_back(index)
    assert waited and len(x.events) == len(y.events) == 1
    assert y.get().tolist() == [0, 31] and int(index) == 1


def test_numpy_operands_are_read_after_wait_for(a, unordered_queue):
    x, landing = to_device(a[0]), np.zeros(40, "f")
    with ThreadPoolExecutor(1) as pool:
        with closed_gate(unordered_queue) as gate:
            read = cl.enqueue_copy(
                unordered_queue, landing, x.data, wait_for=[gate], is_blocking=False
            )
            total = pool.submit(clblas.asum, landing, queue=unordered_queue, wait_for=[read])
            for _ in range(20):  # time enough for the other thread to read too early
                clblas.asum(a[0])
        assert total.result() == abs(a[0]).sum()


@pytest.mark.parametrize("pooled", [False, True])
def test_shared_virtual_memory(a, queue, pooled):
    allocator = pyopencl.tools.SVMAllocator(queue.context, queue=queue)
    if pooled:
        allocator = pyopencl.tools.SVMPool(allocator)
    m = cl_array.to_device(queue, a, allocator=allocator)
    product = clblas.matmul(m[::2, ::2], m[:20].T[:20])
    assert isinstance(product.base_data, cl.SVMPointer)
    np.testing.assert_array_equal((product + product).get(), 2 * a[::2, ::2] @ a[:20, :20].T)
    np.testing.assert_array_equal(clblas.matmul(m, m.T, out=m).get(), a @ a.T)
    assert float(clblas.dot(m[1], to_device(a[0]))) == (a @ a.T)[1] @ a[0]
    np.testing.assert_array_equal(clblas.copy(m[::-1], m).get(), (a @ a.T)[::-1])


@pytest.mark.filterwarnings("ignore:Array has different queue")
def test_shared_virtual_memory_outlives_the_calls_that_use_it(a, queue):
    class Allocation(cl.SVMAllocation):
        """One that a weak reference can watch."""

    def allocate(size):
        return Allocation(queue.context, size, 0, cl.svm_mem_flags.READ_WRITE)

    x, y = cl_array.to_device(queue, a[0], allocator=allocate), to_device(a[1])
    memory = weakref.ref(x.base_data)
    with closed_gate(queue) as gate:
        clblas.axpy(1, x, y, wait_for=[gate])
        del x
        assert memory() is not None
    np.testing.assert_array_equal(y.get(), a[0] + a[1])
    clblas.scal(2, cl_array.to_device(queue, a[0], allocator=allocate)).finish()
    assert memory() is None
