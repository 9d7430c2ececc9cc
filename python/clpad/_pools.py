"""A pool hands out more than it is asked for, which would hide an overflow."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

from . import _loader
from ._files import Error


@cache
def _setter() -> Callable[[int, int], int] | None:
    address = next(filter(None, map(_loader.find_used_size_setter, _loader.loaded())), None)
    return ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)(address) if address else None


def set_used_size(buffer: Any, size: int) -> None:
    """Says that kernels should touch only the first `size` bytes of a PyOpenCL buffer. Does nothing without checks."""
    setter = _setter()
    if setter and (code := setter(buffer.int_ptr, size)):
        raise Error(f"{buffer!r} is no buffer of {size} bytes or more", code)


@cache
def watch_pools() -> None:
    """Calls `set_used_size` for all that PyOpenCL's memory pools hand out from now on."""
    from pyopencl.tools import MemoryPool
    plain = MemoryPool.allocate

    def allocate(pool: Any, size: int) -> Any:
        buffer = plain(pool, size)
        if buffer is not None and size:
            set_used_size(buffer, size)
        return buffer

    MemoryPool.allocate = MemoryPool.__call__ = allocate
