"""`functools.cached_property` as it is from Python 3.12 on.

In 3.11, each property has one lock for all its instances, so requests would wait for each other.
"""

import functools
from contextlib import nullcontext
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    def cached_property(method: object) -> object:
        unlocked = functools.cached_property(method)  # Pydantic would take a subclass for a field.
        unlocked.lock = nullcontext()
        return unlocked
