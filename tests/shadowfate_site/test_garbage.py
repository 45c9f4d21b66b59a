"""Garbage is collected between requests, and old garbage only once memory has grown."""

import gc
import weakref

import pytest

from shadowfate_site import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    monkeypatch.setattr(garbage, "_NEW_OBJECTS_WORTH_COLLECTING", 0)
    gc.disable()
    yield garbage.GarbageCollector()
    gc.enable()


def test_what_a_request_leaves_behind_is_freed_after_it(collector):
    left_behind = weakref.ref(Cycle())
    assert left_behind() is not None

    collector.collect_if_due()

    assert left_behind() is None


def test_what_was_kept_for_a_while_is_freed_once_memory_has_grown(collector, monkeypatch):
    kept = [Cycle()]
    old = weakref.ref(kept[0])
    collector.collect_if_due()
    kept.clear()

    collector.collect_if_due()
    assert old() is not None
    monkeypatch.setattr(garbage, "_GROWTH_BETWEEN_FULL_COLLECTIONS", 0)
    collector.collect_if_due()

    assert old() is None
