"""What all routines share: copies, overlap, events and errors."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pyopencl.tools
import pytest
from arrays import fetch, integers, to_device

import clblas
from clblas._device import Chain


@pytest.fixture
def a():
    return integers(np.random.default_rng(0), (40, 40), "f")


def spy_on(monkeypatch, method):
    calls, original = [], getattr(Chain, method)
    monkeypatch.setattr(Chain, method, lambda *args: calls.append(args) or original(*args))
    return calls


def test_slices_and_transposes_are_not_copied(a, monkeypatch):
    copies, m = spy_on(monkeypatch, "copy"), to_device(a)
    clblas.gemm(m[8:, :8], m[8:, :8].T, m[8:, 8:].T, beta=1)
    clblas.gemv(m[1:, 1:].T, m[:0:-1, 0], m[0, 1:])
    clblas.symm(m[:8, :8].T, m[:8, 8:], m[8:16, 8:])
    clblas.syrk(m[8:, :8].T, m[:8, :8])
    clblas.trsm(m[:8, :8].T, m[:8, 8:], unit_diagonal=True)
    clblas.swap(m[::2, 0], m[1::2, 0])
    clblas.nrm2(clblas.scal(2, m[::-3, 5]))
    assert not copies


@pytest.mark.parametrize(
    ("left", "right", "calls"), [((6, 7), (6, 7), 1), ((6, 7), (), 1), ((2, 1), (50,), 2)]
)
def test_stacks_take_few_calls(left, right, calls, monkeypatch):
    made = spy_on(monkeypatch, "blas")
    clblas.matmul(np.ones((*left, 2, 2), "f"), np.ones((*right, 2, 2), "f"))
    assert len(made) == calls


@pytest.mark.parametrize("place", [to_device, np.copy])
def test_inputs_that_overlap_the_output(a, place):
    m, x = place(a), place(a.ravel())
    np.testing.assert_array_equal(fetch(clblas.matmul(m, m.T, out=m)), a @ a.T)
    wanted = a.ravel() + a.ravel()[::-1]
    np.testing.assert_array_equal(fetch(clblas.axpy(1, x[::-1], x)), wanted)
    np.testing.assert_array_equal(fetch(clblas.swap(x, x)[0]), wanted)
    np.testing.assert_array_equal(fetch(clblas.copy(x[:-1], x[1:])), wanted[:-1])


def test_overlap_through_a_sub_buffer(a, queue):
    x = to_device(a.ravel())
    part = cl_array.Array(queue, 500, "f", data=x.data.get_sub_region(4096, 2000))
    clblas.copy(part[::-1], x[1024:1524])
    np.testing.assert_array_equal(x.get()[1024:1524], a.ravel()[1523:1023:-1])


def test_outputs_keep_their_dtype(a):
    for out in np.zeros(40, "e"), to_device(np.zeros(40, "e")):
        clblas.axpy(2, a[0], out)
        np.testing.assert_array_equal(fetch(out), 2 * a[0].astype("e"), strict=True)
    assert clblas.gemm(a.astype("d"), a, alpha=1j).dtype == np.complex128
    assert clblas.gemm(a, a, alpha=np.float64(2)).dtype == np.float32


def test_scal_multiplies_whatever_it_is_given():
    by_zero = clblas.scal(0, np.array([np.nan, np.inf, -2]))
    assert np.isnan(by_zero[:2]).all() and by_zero[2] == 0 and np.signbit(by_zero[2])
    assert clblas.scal(2, np.array([complex(np.inf, 1)]))[0] == complex(np.inf, 2)


def test_scalars_may_be_on_the_device(a):
    x = to_device(a[0])
    length = clblas.dot(x, x)
    assert isinstance(length, cl_array.Array) and length.shape == ()
    np.testing.assert_array_equal(clblas.scal(length, x).get(), (a[0] @ a[0]) * a[0])


def test_results_use_the_operands_allocator(a, queue):
    pool = pyopencl.tools.MemoryPool(pyopencl.tools.ImmediateAllocator(queue))
    m = cl_array.to_device(queue, a, allocator=pool)
    product = clblas.matmul(m, m)
    assert pool.active_blocks == 2
    np.testing.assert_array_equal(clblas.matmul(product, m, out=m).get(), a @ a @ a)


@pytest.mark.parametrize("through", ["wait_for", "input", "output"])
def test_events(through, unordered_queue):
    x, y = (cl_array.to_device(unordered_queue, np.zeros(8, "f")) for _ in range(2))
    gate = cl.UserEvent(unordered_queue.context)
    try:
        filled = cl.enqueue_fill_buffer(unordered_queue, x.data, np.float32(3), 0, 32, [gate])
        if through != "wait_for":
            (x if through == "input" else y).add_event(filled)
        clblas.axpy(2, x, y, wait_for=[filled] if through == "wait_for" else None)
        total = clblas.asum(clblas.matmul(y.reshape(2, 4)[:, ::2], y[:2]))
        unordered_queue.flush()
        for array in y, total:
            assert array.events[-1].command_execution_status > cl.command_execution_status.RUNNING
    finally:
        gate.set_status(cl.command_execution_status.COMPLETE)
    assert total.get() == 144


def test_choice_of_queue(a, queue, unordered_queue):
    m = to_device(a)
    assert clblas.matmul(m, m).queue == queue
    assert clblas.matmul(m, m, queue=unordered_queue).queue == unordered_queue
    np.testing.assert_array_equal(clblas.matmul(a, a, queue=unordered_queue), a @ a)
    with pytest.raises(ValueError, match="none of the arrays has a queue"):
        clblas.nrm2(m[0].with_queue(None))
    with pytest.raises(ValueError, match="x and the queue belong to different contexts"):
        clblas.nrm2(m[0], queue=cl.CommandQueue(cl.Context([queue.device])))


def test_threads(a):
    def is_right(i):
        part = to_device(a)[i::2, ::-1]
        return (clblas.gemm(part, a, alpha=i).get() == i * a[i::2, ::-1] @ a).all()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_right, range(32)))


def test_a_failure_has_the_librarys_message(a, queue):
    image = cl.image_from_array(queue.context, a)
    with pytest.raises(clblas.Error, match="clblasSscal.*is an image") as caught:
        clblas.scal(2, cl_array.Array(queue, 4, "f", data=image))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.status == clblas.raw.clblasInvalidVecX
    assert str(error) == clblas.library().clblasLastError().decode()


M, V, Z = np.ones((2, 3), "f"), np.ones(3, "f"), np.ones((3, 3), "D")


def strided(shape, strides, offset=0):
    x = to_device(V)
    return cl_array.Array(x.queue, shape, "f", data=x.data, offset=offset, strides=strides)


@pytest.mark.parametrize(
    ("error", "text", "call"),
    [
        (ValueError, "b(..., k, n), but are a(2, 3), b(2, 3)", lambda: clblas.matmul(M, M)),
        (ValueError, "are a(2, 3), b(2,)", lambda: clblas.matmul(M, V[:2])),
        (ValueError, "are a(), b(3,)", lambda: clblas.matmul(1, V)),
        (ValueError, "b(3, 3), out(2,)", lambda: clblas.matmul(V, Z, out=Z[0, :2])),
        (ValueError, "c(3, 3)", lambda: clblas.gemm([Z, Z], Z, Z)),
        (ValueError, "must be x(n), but are x(2, 3)", lambda: clblas.nrm2(M)),
        (ValueError, "order 3 needs 6", lambda: clblas.spmv(V, V)),
        (ValueError, "does not suit kl = 1 and ku = 1", lambda: clblas.gbmv(M, V, kl=1, ku=1)),
        (ValueError, "m = 2", lambda: clblas.gbmv(M, V, V, kl=1, ku=0, m=2)),
        (ValueError, "main diagonal", lambda: clblas.sbmv(M[:0], V)),
        (ValueError, "must have 5", lambda: clblas.rotm(V, V, V)),
        (ValueError, "trans is 'X'", lambda: clblas.gemv(M, V, trans="X")),
        (ValueError, "cannot be 'T'", lambda: clblas.herk(Z, trans="T")),
        (ValueError, "side is 'up'", lambda: clblas.symm(Z, Z, side="up")),
        (ValueError, "read-only", lambda: clblas.scal(2, np.broadcast_to(V, 3))),
        (ValueError, "overlap one another", lambda: clblas.scal(2, strided(3, (0,)))),
        (ValueError, "outside its buffer", lambda: clblas.nrm2(strided(3, (-4,)))),
        (ValueError, "whole elements", lambda: clblas.nrm2(strided(2, (4,), 2))),
        (TypeError, "not a list", lambda: clblas.scal(2, [1.0])),
        (TypeError, "x must be an array", lambda: clblas.scal(2, None)),
        (TypeError, "must hold numbers", lambda: clblas.nrm2(["a"])),
        (TypeError, "alpha must be a number", lambda: clblas.axpy(V, V, V)),
        (TypeError, "must be real", lambda: clblas.herk(Z, alpha=1j)),
        (TypeError, "cannot hold a complex64", lambda: clblas.scal(1j, V)),
        (TypeError, "x is int64", lambda: clblas.scal(2, np.arange(3))),
        (TypeError, "there is no nrm2 for float128", lambda: clblas.nrm2(V.astype(np.longdouble))),
    ],
)
def test_wrong_arguments(error, text, call):
    with pytest.raises(error) as caught:
        call()
    assert text in str(caught.value)
    assert (M == 1).all() and (V == 1).all() and (Z == 1).all()
