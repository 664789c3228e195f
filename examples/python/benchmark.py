"""Times the Python package beside PyOpenCL and NumPy, on the device of clblas.default_queue().

The candidates take turns, and each ratio is the median of those of the turns, so that a change in
the machine's load moves both sides alike. It needs only clblas, NumPy and PyOpenCL.
"""

import argparse
import functools
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import clblas
import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

Work = Callable[[], Any]
CALLS = 100  # in each turn
REST = 0.3  # seconds, after which the threads of NumPy's BLAS have stopped spinning


def ratio(times: list[float], others: list[float]) -> float:
    return statistics.median(mine / theirs for mine, theirs in zip(times, others))


def cost_of_calls(queue: cl.CommandQueue, turns: int) -> None:
    """Small arrays, and the calling thread's own CPU time, leave out the device's work."""
    x, y = (cl_array.zeros(queue, 64, np.float32) for _ in range(2))
    a, b, c = (cl_array.zeros(queue, (8, 8), np.float32) for _ in range(3))

    def add() -> None:
        nonlocal y
        y += x

    calls: dict[str, Work] = {
        "PyOpenCL's y += x": add,
        "axpy(2.0, x, y)": lambda: clblas.axpy(2.0, x, y),
        "dot(x, y)": lambda: clblas.dot(x, y),
        "gemm(a, b, c)": lambda: clblas.gemm(a, b, c),
        "matmul(a, b)": lambda: clblas.matmul(a, b),
    }
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(turns):
        for name, call in calls.items():
            call()
            queue.finish()
            start = time.thread_time()
            for _ in range(CALLS):
                call()
            times[name].append((time.thread_time() - start) / CALLS)

    print(f"\n{'A call on device arrays':24}{'µs':>8}{'× y += x':>11}")
    for name, own in times.items():
        baseline = times["PyOpenCL's y += x"]
        print(f"{name:24}{statistics.median(own) * 1e6:8.1f}{ratio(own, baseline):11.2f}")


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def steady_seconds(work: Work) -> float:
    """Times a call that follows its own like, once the other library is at rest."""
    time.sleep(REST)
    work()
    return seconds(work)


def speed_on_host_arrays(order: int, dtypes: list[str], turns: int) -> None:
    """The times include the transfers. An earlier call builds the kernels, and is checked.

    The last column is for a call straight after NumPy's, whose threads still occupy the cores.
    """
    title = f"NumPy arrays of order {order}"
    print(f"\n{title:30}{'clblas ms':>10}{'NumPy ms':>10}{'speed-up':>9}{'just after NumPy':>18}")
    rng = np.random.default_rng(0)
    for dtype in dtypes:
        a, b = (rng.standard_normal((order, order)).astype(dtype) for _ in range(2))
        a += np.diag(np.full(order, 3 * order**0.5, dtype))  # so that solutions can be compared
        cases: list[tuple[str, Any, Any, np.ndarray]] = [
            ("matmul", clblas.matmul, np.matmul, b),
            ("solve, 1 column", clblas.linalg.solve, np.linalg.solve, b[0]),
            ("solve, n columns", clblas.linalg.solve, np.linalg.solve, b),
        ]
        for name, *functions, right in cases:
            ours, theirs = (functools.partial(function, a, right) for function in functions)
            wanted = theirs()
            error = np.linalg.norm(ours() - wanted) / np.linalg.norm(wanted)
            if not error < 10 * order**0.5 * np.finfo(dtype).eps:
                raise SystemExit(f"{name} in {dtype} differs from NumPy's by {error:.1e}")
            mine, others, crowded = [], [], []
            for _ in range(turns):
                mine.append(steady_seconds(ours))
                others.append(steady_seconds(theirs))
                crowded.append(seconds(ours))
            medians = "".join(f"{statistics.median(t) * 1e3:10.1f}" for t in (mine, others))
            ratios = f"{ratio(others, mine):9.2f}{ratio(others, crowded):18.2f}"
            print(f"{f'{name}, {dtype}':30}{medians}{ratios}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["calls", "host"], help="both by default")
    parser.add_argument("--order", type=int, default=4096, help="of the NumPy arrays")
    parser.add_argument("--dtypes", nargs="+", default=["float32", "float64"])
    parser.add_argument("--turns", type=int, help="101 for calls and 5 for host by default")
    options = parser.parse_args()

    queue = clblas.default_queue()
    print(f"{queue.device.name}; {len(os.sched_getaffinity(0))} cores on the host")
    print(f"clblas {clblas.__version__}, PyOpenCL {cl.VERSION_TEXT}, NumPy {np.__version__}")
    if options.part != "host":
        cost_of_calls(queue, options.turns or 101)
    if options.part != "calls":
        speed_on_host_arrays(options.order, options.dtypes, options.turns or 5)


if __name__ == "__main__":
    main()
