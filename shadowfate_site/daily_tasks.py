"""The thread that backs the site up and cleans it, once a day."""

import logging
import threading
import time

from django.db import connection

from shadowfate_site.backups.daily import back_up_if_due
from shadowfate_site.cleaning import clean_up_if_due

logger = logging.getLogger(__name__)

TASKS = {"backup": back_up_if_due, "clean-up": clean_up_if_due}
_POLL_SECONDS = 60 * 60


def start_daily_tasks() -> None:
    threading.Thread(target=_work_for_ever, name="daily tasks", daemon=True).start()


def _work_for_ever() -> None:
    while True:
        for name, task in TASKS.items():
            try:
                task()
            except Exception:
                logger.exception("The daily %s failed, and will be tried again", name)
            finally:
                connection.close()
        time.sleep(_POLL_SECONDS)
