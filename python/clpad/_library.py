"""clpad.h, for ctypes."""

import ctypes
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t
from dataclasses import dataclass
from typing import Any

from ._files import Error, library

PLACES = ("auto", "local", "pool")
BUILD_PROGRAM_FAILURE, INVALID_KERNEL_NAME = -11, -46
_ARRAY_SIZES = ("count", "element_size", "alignment", "offset", "size")
_PLAN_SIZES = ("local_total", "local_other", "local_limit", "slots", "slot_size", "pool_total", "pool_limit")


class Options(ctypes.Structure):
    _fields_ = [("build_options", c_char_p), ("file_name", c_char_p), ("local_limit", c_size_t),
                ("pool_limit", c_size_t), ("no_probe", c_bool), ("reserved", c_size_t * 8)]


class _ArrayPlan(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("type", c_char_p), ("per_item", c_bool), ("place", c_int),
                *((name, c_size_t) for name in _ARRAY_SIZES)]


class _Plan(ctypes.Structure):
    _fields_ = [("table", c_char_p), ("arrays", POINTER(_ArrayPlan)), ("array_count", c_size_t),
                *((name, c_size_t) for name in _PLAN_SIZES), ("tuned", c_bool)]


@dataclass(frozen=True)
class ArrayPlan:
    name: str
    type: str
    per_item: bool
    place: str
    count: int
    element_size: int
    alignment: int
    offset: int
    size: int


@dataclass(frozen=True)
class Plan:
    """Where a launch puts its arrays, with the members of `clpad_plan`. It prints as a table."""

    table: str
    arrays: tuple[ArrayPlan, ...]
    tuned: bool
    local_total: int
    local_other: int
    local_limit: int
    slots: int
    slot_size: int
    pool_total: int
    pool_limit: int

    def __str__(self) -> str:
        return self.table


def call(name: str, *arguments: Any) -> None:
    """Each argument must be of its ctypes type, but for an int or a string."""
    if code := getattr(library(), f"clpad_{name}")(*arguments):
        raise Error(ctypes.CFUNCTYPE(c_char_p)(("clpad_error", library()))().decode(errors="replace"), code)


def get_plan(kernel: ctypes.c_void_p, group_size: int) -> Plan:
    pointer = POINTER(_Plan)()
    call("get_plan", kernel, c_size_t(group_size), ctypes.byref(pointer))
    own = pointer.contents
    arrays = tuple(ArrayPlan(a.name.decode(), a.type.decode(), a.per_item, PLACES[a.place],
                             *(getattr(a, name) for name in _ARRAY_SIZES)) for a in own.arrays[:own.array_count])
    plan = Plan(own.table.decode(), arrays, own.tuned, *(getattr(own, name) for name in _PLAN_SIZES))
    library().clpad_free_plan(pointer)
    return plan
