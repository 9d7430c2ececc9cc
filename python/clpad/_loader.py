"""The OpenCL loaders that this process has, and what clpad's layer adds to them."""

import ctypes
import os
import re
from ctypes import byref, c_char_p, c_void_p
from pathlib import Path


def loaded() -> list[ctypes.CDLL]:
    """The relay, if it is there, comes first."""
    paths = re.findall(rb" (/.*/lib(?:OpenCL|clpad-relay)[.-][^/ \n]*)$", Path("/proc/self/maps").read_bytes(), re.M)
    return [ctypes.CDLL(os.fsdecode(path)) for path in sorted(set(paths), key=lambda path: b"clpad-relay" not in path)]


def first_platform(loader: ctypes.CDLL) -> c_void_p:
    platform = c_void_p()
    loader.clGetPlatformIDs(1, byref(platform), None)
    return platform


def find_used_size_setter(loader: ctypes.CDLL) -> int | None:
    """Its address, which only the layer knows."""
    find = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_char_p)(("clGetExtensionFunctionAddressForPlatform", loader))
    address: int | None = find(first_platform(loader), b"clSetUsedSizeCLPAD")
    return address
