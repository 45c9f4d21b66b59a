"""Collecting Python's garbage between quick requests, and not in the middle of them.

A collection during a request finds that request's objects in use, and so counts them as old. Only a
full collection frees those. With many open pages that stops everyone for half a second, so it waits
until the site is quiet, unless memory has grown a great deal.
"""

import gc
import sys

_NEW_OBJECTS_WORTH_COLLECTING = 5_000
_THRESHOLDS_OF_AUTOMATIC_COLLECTIONS = (50_000, 10, 1_000)
_GROWTH_WORTH_COLLECTING = 1.25
_MOST_GROWTH = 4


class GarbageCollector:
    def __init__(self) -> None:
        self._blocks_after_the_last_full = sys.getallocatedblocks()

    def take_over(self) -> None:
        """Make Python's own collections rare: only long requests or constant load reach them."""
        gc.set_threshold(*_THRESHOLDS_OF_AUTOMATIC_COLLECTIONS)

    def collect_after_a_request(self) -> None:
        if gc.get_count()[0] >= _NEW_OBJECTS_WORTH_COLLECTING:
            gc.collect(generation=1)
            self._collect_all_if_grown(_MOST_GROWTH)

    def collect_while_quiet(self) -> None:
        self._collect_all_if_grown(_GROWTH_WORTH_COLLECTING)

    def _collect_all_if_grown(self, times: float) -> None:
        if sys.getallocatedblocks() > self._blocks_after_the_last_full * times:
            gc.collect()
            self._blocks_after_the_last_full = sys.getallocatedblocks()
