import itertools

import numpy as np
import pyopencl.array as cl_array
import pytest
from arrays import LAYOUTS, Placed, fetch, integers, to_device

import clblas

SHAPES = [
    ((3,), (3,)), ((2, 3), (3,)), ((3,), (3, 4)), ((2, 3), (3, 4)), ((1, 1), (1, 1)),
    ((5, 2, 3), (5, 3, 4)), ((5, 2, 3), (3, 4)), ((2, 3), (5, 3, 4)), ((1, 2, 3), (5, 3, 4)),
    ((5, 2, 3), (3,)), ((3,), (5, 3, 4)), ((1, 2, 3), (1, 3, 4)),
    ((2, 5, 2, 3), (2, 5, 3, 4)), ((2, 1, 2, 3), (5, 3, 4)), ((3, 1, 2, 2, 3), (4, 1, 3, 1)),
    ((0,), (0,)), ((2, 0), (0,)), ((2, 0), (0, 4)), ((0, 3), (3, 4)), ((2, 3), (3, 0)),
    ((0, 2, 3), (3, 4)), ((5, 2, 0), (5, 0, 4)), ((5, 0, 3), (3,)),
]


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize("shapes", SHAPES, ids=str)
def test_shapes_and_layouts(shapes, dtype):
    rng = np.random.default_rng(0)
    a, b = (integers(rng, shape, dtype) for shape in shapes)
    for layout, on_device in itertools.product(LAYOUTS, [True, False]):
        layouts = layout, rng.choice(LAYOUTS)
        operands = [Placed(x, how, on_device).array for x, how in zip((a, b), layouts)]
        result = clblas.matmul(*operands)
        assert isinstance(result, cl_array.Array if on_device else type(a @ b))
        np.testing.assert_array_equal(result.get() if on_device else result, a @ b, strict=True)

        out = Placed(np.full(np.shape(a @ b), np.nan, dtype), rng.choice(LAYOUTS), on_device)
        assert clblas.matmul(*operands, out=out.array) is out.array
        np.testing.assert_array_equal(fetch(out.array), a @ b)
        assert out.guards_are_intact()


@pytest.mark.parametrize("axes", [*itertools.permutations(range(3))], ids=str)
def test_stacks_with_their_axes_in_any_order(axes):
    rng = np.random.default_rng(1)
    a, b, c = (integers(rng, (3, 3, 3), "complex128") for _ in range(3))
    on_device = [to_device(x).transpose(axes) for x in (a, b, c)]
    a, b, c = (x.transpose(axes) for x in (a, b, c))
    clblas.gemm(*on_device, alpha=1j, beta=2, trans_a="C")
    c = 1j * a.conj().swapaxes(1, 2) @ b + 2 * c
    np.testing.assert_array_equal(fetch(on_device[2]), c)

    clblas.gemv(on_device[0], on_device[1][0, :, ::-1], on_device[2][0, :, ::-1], beta=1j)
    c[0, :, ::-1] = np.einsum("sij,sj->si", a, b[0, :, ::-1]) + 1j * c[0, :, ::-1]
    np.testing.assert_array_equal(fetch(on_device[2]), c)


def test_broadcast_and_windowed_inputs(queue):
    x = np.arange(8, dtype="f")
    for strides in (0, 4), (4, 0), (0, 0), (4, 4):
        a = np.lib.stride_tricks.as_strided(x, (4, 4), strides)
        on_device = cl_array.Array(queue, (4, 4), "f", data=to_device(x).data, strides=strides)
        for operand in a, on_device:
            np.testing.assert_array_equal(fetch(clblas.matmul(operand, operand)), a @ a)
            np.testing.assert_array_equal(fetch(clblas.matmul(operand, operand[0])), a @ a[0])


@pytest.mark.parametrize(
    ("left", "right", "result"),
    [
        ("float16", "float32", "float32"),
        ("float32", "complex128", "complex128"),
        ("int8", "float16", "float16"),
        ("int64", "bool", "float64"),
    ],
)
def test_mixed_dtypes(left, right, result):
    rng = np.random.default_rng(2)
    a, b = integers(rng, (2, 3), left), integers(rng, (3, 4), right)
    for operands in (a, b), (to_device(a), b), (to_device(a), to_device(b)):
        found = fetch(clblas.matmul(*operands))
        np.testing.assert_array_equal(found, (a @ b).astype(result), strict=True)


def test_lists_and_foreign_byte_order():
    assert clblas.matmul([[1, 2], [3, 4]], [[5], [6]]).tolist() == [[17], [39]]
    swapped = np.arange(4, dtype=np.dtype("f").newbyteorder()).reshape(2, 2)
    assert clblas.matmul(swapped, swapped).tolist() == [[2, 3], [6, 11]]


def test_half_sums_are_float():
    ones = np.ones((1, 3000), np.float16)
    assert clblas.matmul(ones, ones.T) == 3000
    assert clblas.dot(300 * ones[0], ones[0]) == np.float32(900_000)


def test_halves_into_floats_are_not_converted_first(launches):
    a = to_device(np.full((2, 3), 300, np.float16))
    product = clblas.matmul(a, a.T, out=to_device(np.zeros((2, 2), np.float32)))
    assert launches == ["clblasShgemm"] and (product.get() == 270_000).all()


def test_larger_than_a_tile():
    rng = np.random.default_rng(3)
    a, b = integers(rng, (3, 130, 600), "f"), integers(rng, (600, 70), "f")
    np.testing.assert_array_equal(clblas.matmul(a, b), a @ b)
