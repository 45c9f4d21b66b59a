"""Garbage is collected between requests, and old garbage when that holds nobody up."""

import gc
import sys
import weakref
from types import SimpleNamespace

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

    collector.collect_after_a_request()

    assert left_behind() is None


def old_garbage(collector):
    kept = Cycle()
    collector.collect_after_a_request()
    return weakref.ref(kept)


def grow_memory(monkeypatch, times):
    blocks = times * sys.getallocatedblocks()
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks))


def test_old_garbage_is_freed_in_a_quiet_moment_once_memory_has_grown(collector, monkeypatch):
    old = old_garbage(collector)
    collector.collect_while_quiet()
    assert old() is not None

    grow_memory(monkeypatch, times=2)
    collector.collect_after_a_request()
    assert old() is not None
    collector.collect_while_quiet()

    assert old() is None


def test_a_site_that_is_never_quiet_frees_old_garbage_in_the_end(collector, monkeypatch):
    old = old_garbage(collector)

    grow_memory(monkeypatch, times=5)
    collector.collect_after_a_request()

    assert old() is None
