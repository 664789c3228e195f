"""Times NumPy's a @ b, and knows nothing of clBLAS. Run it alone, and then under `clblas run`.

usage: unchanged.py [ORDER]
"""

import statistics
import sys
import time

import numpy as np

order = int(sys.argv[1]) if len(sys.argv) > 1 else 4096
rng = np.random.default_rng(0)
for dtype in "float32", "float64":
    a, b = rng.standard_normal((2, order, order)).astype(dtype)
    times = []
    for _ in range(6):
        start = time.perf_counter()
        c = a @ b
        times.append(1e3 * (time.perf_counter() - start))

    # Products with a vector stay on the host, and so can check the result.
    wanted = a @ (b @ b[0])
    error = np.linalg.norm(c @ b[0] - wanted) / np.linalg.norm(wanted)
    if not error < 10 * order**0.5 * np.finfo(dtype).eps:
        raise SystemExit(f"the product in {dtype} is wrong by {error:.1e}")
    print(f"{dtype}: {statistics.median(times[1:]):.1f} ms, and {times[0]:.1f} ms the first time")
