"""The library inside Python: multiprocessing, Ctrl-C and faulthandler. Its argument is the library."""

import faulthandler
import multiprocessing
import os
import runpy
import signal
import sys
import threading
from ctypes import byref, c_void_p
from pathlib import Path

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

raw = runpy.run_path(str(Path(__file__).parents[2] / "bindings/python/clblas/_raw.py"))
lib = raw["Library"](sys.argv[1])


def scale(queue, x):
    queues = byref(c_void_p(queue.int_ptr))
    return lib.clblasCscal(x.size, 2 - 3j, x.data.int_ptr, 0, 1, 1, queues, 0, None, None)


def on_device(value):
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    return queue, cl_array.to_device(queue, np.array([value], np.complex64))


def compute(value):
    queue, x = on_device(value)
    assert scale(queue, x) == 0
    return complex(x.get()[0])


def set_up():
    return lib.clblasSetup(), lib.clblasLastError()


def in_child(method, function, *args):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(function, args).get(timeout=120)


def interrupt_calls():
    queue, x = on_device(0)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        while scale(queue, x) == 0:
            queue.finish()
    except KeyboardInterrupt:
        return True
    return False


if __name__ == "__main__":
    faulthandler.enable()
    assert set_up() == (0, b"")
    assert in_child("fork", compute, 1j) == 3 + 2j
    assert compute(2) == 4 - 6j

    status, reason = in_child("fork", set_up)
    assert status == raw["clblasInvalidOperation"] and b"spawn" in reason
    assert in_child("spawn", compute, 1j) == 3 + 2j

    assert interrupt_calls()
    assert compute(1) == 2 - 3j
