"""scipy's `milp`, kept off standard output."""

import ctypes
import os
import threading
from typing import Any

from scipy import optimize

_LOCK = threading.Lock()


def quiet_milp(*args: Any, **options: Any) -> optimize.OptimizeResult:
    """Some builds of HiGHS print a debugging line from C, whatever the options: send it to standard error."""
    with _LOCK:
        saved = os.dup(1)
        os.dup2(2, 1)
        try:
            return optimize.milp(*args, **options)
        finally:
            ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)
            os.dup2(saved, 1)
            os.close(saved)
