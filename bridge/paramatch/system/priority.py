"""Background work gives way to whatever the user is doing."""

import ctypes
import os
import sys
import threading
from contextlib import suppress

# Not the lowest of each system: the thread may hold Python's lock while a match waits for it.
_WINDOWS_BELOW_NORMAL = -1
_MACOS_UTILITY = 0x11
_LINUX_NICENESS = 10


def lower_thread_priority() -> None:
    """Of the calling thread, for as long as it lives."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.GetCurrentThread.restype = ctypes.c_void_p
        kernel.SetThreadPriority(ctypes.c_void_p(kernel.GetCurrentThread()), _WINDOWS_BELOW_NORMAL)
    elif sys.platform == "darwin":
        ctypes.CDLL(None).pthread_set_qos_class_self_np(_MACOS_UTILITY, 0)
    elif sys.platform == "linux":
        with suppress(PermissionError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _LINUX_NICENESS)
