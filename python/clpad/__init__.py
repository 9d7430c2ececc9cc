"""Finds memory faults in OpenCL kernels, and gives PyOpenCL arrays that are sized at run time."""

from ._checking import Finding, Session, enable, findings
from ._files import Error
from ._library import ArrayPlan, Plan
from ._pools import set_used_size, watch_pools
from ._program import Kernel, Program

__all__ = ["ArrayPlan", "Error", "Finding", "Kernel", "Plan", "Program", "Session", "enable", "findings",
           "set_used_size", "watch_pools"]
