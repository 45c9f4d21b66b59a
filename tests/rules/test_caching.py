import threading
from concurrent.futures import ThreadPoolExecutor

from rules.engine.caching import cached_property


def test_two_requests_work_out_the_same_property_at_once_and_each_only_once():
    both_inside = threading.Barrier(2, timeout=10)

    class Page:
        @cached_property
        def rows(self):
            both_inside.wait()
            return []

    pages = [Page(), Page()]
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda page: page.rows, pages)

    assert first is pages[0].rows
    assert second is pages[1].rows
    assert first is not second
