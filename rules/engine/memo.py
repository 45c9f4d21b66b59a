"""Remembering what pure functions gave. Any process can work it out again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

ValueT = TypeVar("ValueT")


class Memo(Generic[ValueT]):
    """Like `lru_cache`, for arguments that need a key worked out for them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: OrderedDict[Hashable, tuple[ValueT, object]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], ValueT], *, of: object = None) -> ValueT:
        """`of` is an immutable object that is part of the key by its identity."""
        key = (key, id(of))
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key][0]
        value = make()
        with self._lock:
            # Holding on to `of` keeps its id from being given to something else.
            self._kept[key] = value, of
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return value

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._kept.pop((key, id(None)), None)
