"""Time and memory of processes, on Linux."""

import ctypes
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def in_new_process(function, *arguments):
    """So that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def megabytes(pid="self"):
    """Resident now, and at the peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return tuple(int(re.search(rf"{key}:\s*(\d+)", status)[1]) / 1024 for key in ("VmRSS", "VmHWM"))


def cpu_clock_of(pid):
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(f"process {pid} has no CPU clock")
    return lambda: time.clock_gettime(clock.value)


def time_each(ask, queries, clock=time.thread_time):
    """The answers, and the milliseconds of CPU that each took."""
    answers, times = [], []
    for query in queries:
        start = clock()
        answer = ask(query)
        times.append((clock() - start) * 1000)
        answers.append(answer)
    return answers, times
