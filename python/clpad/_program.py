"""Kernels with run-time-sized arrays, which are called as PyOpenCL's are."""

import math
import re
import shlex
import subprocess
import tempfile
import threading
import warnings
import weakref
from collections.abc import Sequence
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from ._files import Error, command, library
from ._library import BUILD_PROGRAM_FAILURE, INVALID_KERNEL_NAME, PLACES, Options, Plan, call, get_plan

Sizes = Sequence[int]


def _compile(source: str, name: str, options: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        path.write_text(source)
        done = subprocess.run([command(), "compile", *options, "-I.", "-o", "-", "--", path], capture_output=True,
                              text=True, errors="replace", check=False)
    compiled, log = (text.replace(f"{folder}/", "") for text in (done.stdout, done.stderr.strip()))
    if done.returncode:
        raise Error(log, BUILD_PROGRAM_FAILURE)
    if log:
        warnings.warn(log, stacklevel=3)
    return compiled


def _join(options: str | Sequence[str] | None) -> str:
    return options if isinstance(options, str) else " ".join(options or ())


def _split(options: str | Sequence[str] | None) -> tuple[list[str], list[str]]:
    """Those that the preprocessor needs, and those that the driver does."""
    words = iter(shlex.split(_join(options)))
    joined = [word + next(words, "") if word in ("-D", "-U", "-I") else word for word in words]
    return ([word for word in joined if re.match("-[DUI]|-cl-std=", word)],
            [word for word in joined if not re.match("-[DUI]", word)])


class Program:
    """Like `pyopencl.Program`. The source may have run-time-sized arrays or libclpad's macros, or be a compiled file.

    `name` is what messages call it. The two limits, in bytes, are those of `clpad_options`.
    """

    def __init__(self, context: Any, source: str, name: str = "source.cl", local_limit: int = 0, pool_limit: int = 0):
        self.context, self.source = context, source
        self._built = ""
        self._options = Options(None, name.encode(), local_limit, pool_limit)
        self._devices = context.devices

    def build(self, options: str | Sequence[str] | None = None, devices: Sequence[Any] | None = None) -> "Program":
        early, late = _split(options)
        if self.source.startswith("// clpad compiled file") or re.search(r"\bCLPAD_BEGIN\s*\(", self.source):
            self._built, late = self.source, [_join(options)]
        else:
            self._built = _compile(self.source, self._options.file_name.decode(), early)
        self._options.build_options = " ".join(late).encode()
        self._devices = devices or self.context.devices
        self.__dict__ = {key: value for key, value in vars(self).items() if not isinstance(value, Kernel)}
        return self

    def __getattr__(self, name: str) -> "Kernel":
        """A kernel, which is the same one each time."""
        if name.startswith("__") or "_built" not in vars(self):
            raise AttributeError(name)
        try:
            kernel = vars(self)[name] = Kernel(self, name)
        except Error as error:
            if error.code != INVALID_KERNEL_NAME:
                raise
            raise AttributeError(str(error)) from error
        return kernel


def _sizes(values: Sizes | None) -> Any:
    return None if values is None else (c_size_t * len(values))(*values)


class Kernel:
    """Like `pyopencl.Kernel`. It also takes PyOpenCL's arrays in place of their buffers, and heeds their events."""

    def __init__(self, program: Program, name: str):
        if not program._built:
            raise Error("the program is not built; call its build() first")
        self.context, self.function_name = program.context, name
        self._dtypes: Sequence[Any] | None = None
        self._lock = threading.Lock()
        self._most_given = 0  # the library would keep an argument that a later call leaves out
        self._handles: dict[int, c_void_p] = {}
        for device in program._devices:
            handle = c_void_p()
            call("create", c_void_p(self.context.int_ptr), c_void_p(device.int_ptr), program._built.encode(),
                 name.encode(), byref(program._options), byref(handle))
            weakref.finalize(self, library().clpad_release, handle).atexit = False
            self._handles[device.int_ptr] = handle

    def set_scalar_arg_dtypes(self, dtypes: Sequence[Any]) -> None:
        """Lets calls pass Python's numbers. `None` stands for an argument that is no scalar."""
        self._dtypes = dtypes

    def set_count(self, array: str, count: int) -> None:
        """For an array that is declared with a macro."""
        for handle in self._handles.values():
            call("set_count", handle, array.encode(), c_size_t(count))

    def set_place(self, array: str | None, place: str) -> None:
        """Pins an array, or all, to "local" or "pool", or frees it with "auto"."""
        if place not in PLACES:
            raise ValueError(f"a place is one of {PLACES}, not {place!r}")
        for handle in self._handles.values():
            call("set_place", handle, array and array.encode(), PLACES.index(place))

    def _set_argument(self, handle: c_void_p, index: int, value: Any) -> None:
        import numpy
        import pyopencl
        if self._dtypes and self._dtypes[index] is not None:
            value = numpy.array(value, self._dtypes[index])
        elif hasattr(value, "base_data"):
            value = value.data
        if isinstance(value, pyopencl.LocalMemory):
            call("set_arg", handle, index, c_size_t(value.size), None)
        elif hasattr(value, "svm_ptr"):
            call("set_arg_svm", handle, index, c_void_p(value.svm_ptr))
        else:
            try:
                data = bytes(c_void_p(value and value.int_ptr) if value is None or hasattr(value, "int_ptr")
                             else memoryview(value))
            except TypeError:
                raise TypeError(f"argument {index} of '{self.function_name}' is a {type(value).__name__}, which has no "
                                "size; pass such as numpy.int32(1), or call set_scalar_arg_dtypes") from None
            call("set_arg", handle, index, c_size_t(len(data)), data)

    def _prepare(self, queue: Any, arguments: Sequence[Any]) -> c_void_p:
        if queue.device.int_ptr not in self._handles:
            raise Error(f"'{self.function_name}' was not built for {queue.device.name}")
        count = len(self._dtypes) if self._dtypes else self._most_given
        if len(arguments) < count or (self._dtypes and len(arguments) > count):
            raise TypeError(f"'{self.function_name}' takes {count} arguments, not {len(arguments)}")
        handle = self._handles[queue.device.int_ptr]
        for index, value in enumerate(arguments):
            self._set_argument(handle, index, value)
        self._most_given = len(arguments)
        return handle

    def __call__(self, queue: Any, global_size: Sizes, local_size: Sizes | None, *arguments: Any,
                 global_offset: Sizes | None = None, wait_for: Sequence[Any] | None = None, g_times_l: bool = False,
                 allow_empty_ndrange: bool = False) -> Any:
        """Launches, and returns a `pyopencl.Event`."""
        import pyopencl
        if g_times_l and local_size:
            global_size = [groups * items for groups, items in zip(global_size, local_size, strict=True)]
        arrays = [value for value in arguments if hasattr(value, "base_data")]
        waits = [*(wait_for or ()), *(event for array in arrays for event in array.events)]
        if allow_empty_ndrange and not all(global_size):
            return pyopencl.enqueue_marker(queue, wait_for=waits)
        made = c_void_p()
        with self._lock:
            call("enqueue", c_void_p(queue.int_ptr), self._prepare(queue, arguments),
                 *_range(global_offset, global_size, local_size), len(waits),
                 _sizes([event.int_ptr for event in waits] or None), byref(made))
        event = pyopencl.Event.from_int_ptr(made.value, False)
        for array in arrays:
            array.add_event(event)
        return event

    def tune(self, queue: Any, global_size: Sizes, local_size: Sizes | None, *arguments: Any,
             global_offset: Sizes | None = None) -> None:
        """Times this launch on copies of its buffers, and keeps the fastest placement."""
        with self._lock:
            call("tune", c_void_p(queue.int_ptr), self._prepare(queue, arguments),
                 *_range(global_offset, global_size, local_size))

    def plan(self, queue: Any, local_size: Sizes, *arguments: Any) -> Plan:
        """Where a launch with such groups would put the arrays."""
        with self._lock:
            return get_plan(self._prepare(queue, arguments), math.prod(local_size))


def _range(offset: Sizes | None, global_size: Sizes, local_size: Sizes | None) -> tuple[Any, ...]:
    if any(sizes is not None and len(sizes) != len(global_size) for sizes in (offset, local_size)):
        raise ValueError("the global size, the local size and the offset must have equally many dimensions")
    return len(global_size), _sizes(offset), _sizes(global_size), _sizes(local_size)
