"""`cached_property`, as Python has it from 3.12 on.

That of 3.11 takes one lock for all instances of a class, so the thread that works on a large
problem would hold up those that work on any other. Pydantic's models take only the standard one.
"""

import functools
import sys
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return instance.__dict__.setdefault(self.attrname, self.func(instance))
