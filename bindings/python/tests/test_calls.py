"""What all routines share: copies, overlap, scalars and errors."""

import pickle

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pyopencl.tools
import pytest
from arrays import LAYOUTS, Placed, fetch, integers, to_device

import clblas


@pytest.fixture
def a():
    return integers(np.random.default_rng(0), (40, 40), "f")


def test_slices_and_transposes_are_not_copied(a, launches):
    m = to_device(a)
    clblas.gemm(m[8:, :8], m[8:, :8].T, m[8:, 8:].T, beta=1)
    clblas.gemv(m[1:, 1:].T, m[:0:-1, 0], m[0, 1:])
    clblas.symm(m[:8, :8].T, m[:8, 8:], m[8:16, 8:])
    clblas.syrk(m[8:, :8].T, m[:8, :8])
    clblas.trsm(m[:8, :8].T, m[:8, 8:], unit_diagonal=True)
    clblas.swap(m[::2, 0], m[1::2, 0])
    clblas.nrm2(clblas.scal(2, m[::-3, 5]))
    clblas.axpy(2, m[:8].T, m[8:16].T)
    clblas.geam(m[:8, :8], m[8:16, :8].T, m[:8, :8])
    clblas.hadamard(m[0], m[:, 0], to_device(a[0]))
    clblas.dgmm(m[1:], m[0], m[1:], side="right")
    routines = "gemm gemv symm syrk trsm swap scal nrm2 axpy geam hadamard dgmm"
    assert launches == ["clblasS" + routine for routine in routines.split()]


def test_copies_and_conversions_stay_on_the_device(a, launches):
    m = to_device(a)
    for result, wanted in [
        (clblas.copy(m[:20, 20:]), a[:20, 20:]),
        (clblas.copy(m.T), a.T),
        (clblas.copy(m[::-1, 3]), a[::-1, 3]),
        (clblas.convert(m[:20, 20:], np.float16), a[:20, 20:].astype(np.float16)),
        (clblas.copy(m[::2, ::-3]), a[::2, ::-3]),
    ]:
        assert result.flags.c_contiguous
        np.testing.assert_array_equal(result.get(), wanted, strict=True)
    assert launches == ["clblasSgeam", "clblasSgeam", "clblasScopy", "clblasHsconvert", "copy"]


def test_copies_are_exact():
    parts = np.array([np.inf, 1, -0.0, -0.0, np.nan, 2, 5e-324, -np.inf] * 3)
    z = parts.view(complex).reshape(3, 4)
    for index in np.s_[0], np.s_[:, :3], np.s_[::-1]:
        assert clblas.copy(to_device(z)[index]).get().tobytes() == z[index].tobytes()
    assert clblas.copy(to_device(z).T).get().tobytes() == z.T.tobytes()
    just_over_a_tie = np.array([1 + 2**-11 + 2**-40, 1e6])
    assert clblas.convert(just_over_a_tie, np.float16).tolist() == [1 + 2**-10, np.inf]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_large_transfers(layout, rng):
    values = integers(rng, (1030, 1040), "f")
    x, y = Placed(values, layout, on_device=False), Placed(0 * values, layout, on_device=False)
    on_device = clblas.copy(x.array, to_device(0 * values))
    np.testing.assert_array_equal(on_device.get(), values)
    np.testing.assert_array_equal(clblas.copy(on_device, y.array), values)
    assert y.guards_are_intact()


def test_level_3_takes_numpy_arrays_where_they_lie(a, launches, monkeypatch):
    copies, copyto = [], np.copyto
    monkeypatch.setattr(np, "copyto", lambda *pair: copies.append(pair) or copyto(*pair))
    wanted, block = a[8:, :8] @ a[8:, :8].T, a[8:, 8:].T
    assert clblas.matmul(a[8:, :8], a[8:, :8].T, out=block) is block
    clblas.syrk(a[:8].T)
    clblas.symm(a[:8, :8].T, a[:8, 8:])
    clblas.trsm(a[:4, :4].T, a[:4, 8:], unit_diagonal=True)
    assert not copies and not launches and (block == wanted).all()
    clblas.matmul(a[:8, :8], a[8:16, :8], out=a[:8, 1:9])
    assert len(copies) == 1  # of the input that the output overlaps


def test_numpy_arrays_that_are_not_aligned(a):
    shifted = np.ndarray(a.shape, "f", np.zeros(a.nbytes + 1, np.uint8), 1)
    padded = np.zeros(40, [("row", "D", 40), ("padding", "d")])["row"]
    for m in shifted, padded:
        m[...] = a
        np.testing.assert_array_equal(clblas.matmul(m, a), a @ a)
        np.testing.assert_array_equal(clblas.matmul(a, a.T, out=m), a @ a.T)
        np.testing.assert_array_equal(clblas.scal(2, m), 2 * a @ a.T)


def test_new_results_suit_pyopencls_arithmetic(a):
    difference = clblas.syrk(to_device(a).T) - to_device(a)
    np.testing.assert_array_equal(difference.get(), np.triu(a.T @ a) - a)


def test_a_plan_serves_other_memory_and_scalars(a):
    m, wanted = to_device(a), a.copy()
    for source, target, alpha in (0, 1, 2), (5, 3, -1), (3, 3, 3), (7, 9, 0):
        clblas.axpy(alpha, m[source, ::-1], m[target])
        wanted[target] += alpha * wanted[source, ::-1]
    np.testing.assert_array_equal(m.get(), wanted)


def test_scipys_numbers_for_flags(a):
    z = a + 1j * a.T.astype(float)
    np.testing.assert_array_equal(clblas.gemm(z, z, trans_a=1, trans_b=2), z.T @ z.conj().T)
    np.testing.assert_array_equal(clblas.gemm(a, a, trans_b=True), a @ a.T)
    np.testing.assert_array_equal(clblas.herk(z, trans=2), np.triu(z.conj().T @ z))
    np.testing.assert_array_equal(clblas.trmm(a, a.copy(), side=1, lower=1), a @ np.tril(a))


@pytest.mark.parametrize(
    ("left", "right", "calls"), [((6, 7), (6, 7), 1), ((6, 7), (), 1), ((2, 1), (50,), 2)]
)
def test_stacks_take_few_calls(left, right, calls, launches):
    clblas.matmul(np.ones((*left, 2, 2), "f"), np.ones((*right, 2, 2), "f"))
    assert len(launches) == calls


@pytest.mark.parametrize("place", [to_device, np.copy])
def test_inputs_that_overlap_the_output(a, place):
    m, x = place(a), place(a.ravel())
    np.testing.assert_array_equal(fetch(clblas.matmul(m, m.T, out=m)), a @ a.T)
    wanted = a.ravel() + a.ravel()[::-1]
    np.testing.assert_array_equal(fetch(clblas.axpy(1, x[::-1], x)), wanted)
    np.testing.assert_array_equal(fetch(clblas.swap(x, x)[0]), wanted)
    np.testing.assert_array_equal(fetch(clblas.copy(x[:-1], x[1:])), wanted[:-1])


@pytest.mark.parametrize("place", [to_device, np.copy])
def test_overlaps_beyond_what_a_kernel_reads_at_once(place, rng):
    a = integers(rng, (600, 600), "f")
    m = place(a)
    np.testing.assert_array_equal(fetch(clblas.matmul(m, m, out=m)), a @ a)
    m = place(a)
    np.testing.assert_array_equal(fetch(clblas.geam(m[:-1], m[1:], m[1:])), a[:-1] + a[1:])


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


def test_device_scalars_convert_like_numbers():
    x = to_device(np.float32([[3, 0], [0, -4]]))
    norm, index = clblas.nrm2(x), clblas.iamax(x[1])
    assert (float(norm), int(norm), complex(norm), norm.item()) == (5, 5, 5, 5)
    assert f"{norm:.2f}" == "5.00" and "ab"[index] == "b" and norm < 6 and float(norm / 2) == 2.5
    np.testing.assert_array_equal((x * norm).get(), [[15, 0], [0, -20]])
    with pytest.raises(TypeError):
        "ab"[norm]


def test_quotients(precision):
    def scalar(value, dtype=precision):
        return to_device(np.array(value, dtype))

    unit = 1j if "complex" in precision else 1
    x, y = (to_device(np.array(values, precision)) for values in ([1, 2], [8, 8]))
    clblas.axpy(-1, x, y, numerator=scalar(6 * unit), denominator=scalar(2, "f"))
    np.testing.assert_array_equal(y.get(), [8 - 3 * unit, 8 - 6 * unit])
    clblas.axpy(1, y, x, numerator=scalar(0), denominator=scalar(0))
    clblas.scal(3, x, denominator=scalar(0.5, "d"))
    np.testing.assert_array_equal(x.get(), [6, 12])
    np.testing.assert_array_equal(clblas.scal(x[0], x).get(), [36, 72])
    np.testing.assert_array_equal(clblas.scal(x[0], x, numerator=unit).get() / unit, [1296, 2592])


def test_a_complex_scalar_that_is_real_suits_real_arrays():
    assert clblas.scal(to_device(np.array(2 + 0j)), to_device(V)).get().tolist() == [2, 2, 2]


def test_results_use_the_operands_allocator(a, queue):
    pool = pyopencl.tools.MemoryPool(pyopencl.tools.ImmediateAllocator(queue))
    m = cl_array.to_device(queue, a, allocator=pool)
    product = clblas.matmul(m, m)
    assert pool.active_blocks == 2
    np.testing.assert_array_equal(clblas.matmul(product, m, out=m).get(), a @ a @ a)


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
        (ValueError, "must be x(n), but are x(2, 3)", lambda: clblas.iamax(M)),
        (ValueError, "the same, but are x(3, 2), y(2, 3)", lambda: clblas.axpy(1, M.T, M)),
        (ValueError, "are numerator(3,)", lambda: clblas.scal(1, V, numerator=V)),
        (ValueError, "trans_b is 3", lambda: clblas.gemm(Z, Z, trans_b=3)),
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
        (TypeError, "lower is 'U'", lambda: clblas.trsm(Z, Z, lower="U")),
        (TypeError, "unit_diagonal is 'N'", lambda: clblas.trsm(Z, Z, unit_diagonal="N")),
        (TypeError, "masked elements", lambda: clblas.sum(np.ma.masked_equal([1, 2], 2))),
        (TypeError, "cannot be converted to float32", lambda: clblas.convert(Z, "f")),
        (TypeError, "cannot be converted to int32", lambda: clblas.convert(V, "i")),
        (TypeError, "cannot hold a complex64", lambda: clblas.axpy(1, V, V, numerator=1j)),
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
