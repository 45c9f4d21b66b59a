"""The queue of mail and other messages. A thread sends from it, so that no request waits."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import QueuedMessage

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(minutes=1)
MAX_RETRY_DELAY = timedelta(hours=2)
_POLL_SECONDS = 30

Sender = Callable[[QueuedMessage], bool]
"""Tries to send a message, and returns whether it is finished: sent, or given up."""

_message_is_waiting = threading.Event()


def queue_message(sender: str, to: str, subject: str, body: str) -> None:
    QueuedMessage.objects.create(sender=sender, to=to, subject=subject, body=body)
    transaction.on_commit(_message_is_waiting.set)


def start_sending() -> None:
    threading.Thread(target=_send_forever, name="messages", daemon=True).start()


def send_due_messages() -> None:
    """Try each message whose time has come. Any number of processes may do so at once."""
    while message := QueuedMessage.objects.filter(due_at__lte=timezone.now()).first():
        # Scheduling the next try first claims the message, and survives a crash.
        wait = min(FIRST_WAIT * 2 ** min(message.attempts, 10), MAX_RETRY_DELAY)
        unclaimed = QueuedMessage.objects.filter(pk=message.pk, attempts=message.attempts)
        is_ours = unclaimed.update(attempts=message.attempts + 1, due_at=timezone.now() + wait)
        send: Sender = import_string(settings.MESSAGE_SENDERS[message.sender])
        if is_ours and send(message):
            message.delete()


def _seconds_to_the_next() -> float:
    due_at = QueuedMessage.objects.values_list("due_at", flat=True).first()
    seconds = (due_at - timezone.now()).total_seconds() if due_at else _POLL_SECONDS
    return min(seconds, _POLL_SECONDS)


def _send_forever() -> None:
    while True:
        _message_is_waiting.clear()
        pause: float = _POLL_SECONDS
        try:
            send_due_messages()
            pause = _seconds_to_the_next()
        except Exception:
            logger.exception("The queue of messages could not be worked on")
        finally:
            connection.close()
        _message_is_waiting.wait(pause)
