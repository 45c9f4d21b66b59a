"""Collecting Python's garbage between quick requests, and not in the middle of them.

A collection during a request finds that request's objects in use, and so counts them as old. Only a
full collection frees those, and with many open pages that stops everyone for half a second.
"""

import gc
import sys

_NEW_OBJECTS_WORTH_COLLECTING = 5_000
_MOST_NEW_OBJECTS = 50_000
_GROWTH_BETWEEN_FULL_COLLECTIONS = 1.5


class GarbageCollector:
    def __init__(self) -> None:
        self._blocks_after_the_last_full = sys.getallocatedblocks()

    def take_over(self) -> None:
        """Make Python's own collections rare: only long requests or constant load reach them."""
        gc.set_threshold(_MOST_NEW_OBJECTS)

    def collect_if_due(self) -> None:
        if gc.get_count()[0] < _NEW_OBJECTS_WORTH_COLLECTING:
            return
        gc.collect(generation=1)
        limit = self._blocks_after_the_last_full * _GROWTH_BETWEEN_FULL_COLLECTIONS
        if sys.getallocatedblocks() > limit:
            gc.collect()
            self._blocks_after_the_last_full = sys.getallocatedblocks()
