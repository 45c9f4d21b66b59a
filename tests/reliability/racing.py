"""Requests that reach the site at the same moment."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def at_once(*writes):
    """Send each from a thread and a database connection of its own, query by query in turn."""
    start = threading.Barrier(len(writes))

    def giving_way(execute, *query):
        time.sleep(0.0005)
        return execute(*query)

    def send(write):
        try:
            connection.ensure_connection()
            start.wait()
            with connection.execute_wrapper(giving_way):
                return write.send()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writes)) as pool:
        return list(pool.map(send, writes))
