"""The thread that backs the site up and cleans it. Each task decides every hour if it is due."""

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


def run_task(name: str) -> None:
    try:
        TASKS[name]()
    except Exception:
        logger.exception("The daily %s failed, and will be tried again", name)
    finally:
        connection.close()


def _work_for_ever() -> None:
    while True:
        for name in TASKS:
            run_task(name)
        time.sleep(_POLL_SECONDS)
