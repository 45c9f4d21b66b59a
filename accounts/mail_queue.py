"""The mail queue. A thread sends from it, so that no request waits for the mail server."""

import logging
import smtplib
import threading
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import QueuedMail

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(minutes=1)
MAX_RETRY_DELAY = timedelta(hours=2)
GIVE_UP_AFTER = timedelta(days=3)
_POLL_SECONDS = 30
_SMTP_PERMANENT_FAILURE = 500

_mail_is_waiting = threading.Event()


def queue_mail(to: str, subject: str, body: str) -> None:
    QueuedMail.objects.create(to=to, subject=subject, body=body)
    transaction.on_commit(_mail_is_waiting.set)


def start_sending() -> None:
    if settings.MAIL_IS_SET_UP:
        threading.Thread(target=_send_forever, name="mail", daemon=True).start()


def send_due_mail() -> None:
    """Try each mail whose time has come. Any number of processes may do so at once."""
    while mail := QueuedMail.objects.filter(due_at__lte=timezone.now()).first():
        # Scheduling the next try first claims the mail, and survives a crash.
        wait = min(FIRST_WAIT * 2 ** min(mail.attempts, 10), MAX_RETRY_DELAY)
        unclaimed = QueuedMail.objects.filter(pk=mail.pk, attempts=mail.attempts)
        is_ours = unclaimed.update(attempts=mail.attempts + 1, due_at=timezone.now() + wait)
        if is_ours and _send(mail):
            mail.delete()


def _send(mail: QueuedMail) -> bool:
    """Try to send a mail. Return whether it is finished: sent, or given up."""
    try:
        send_mail(mail.subject, mail.body, None, [mail.to])
    except (OSError, ValueError) as error:
        gives_up = _is_a_bad_address(error) or timezone.now() - mail.queued_at > GIVE_UP_AFTER
        outcome = "is dropped" if gives_up else "will be tried again"
        logger.error("Mail %s was not sent, and %s: %s", mail.pk, outcome, _reason(error))
        return gives_up
    return True


def _is_a_bad_address(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= _SMTP_PERMANENT_FAILURE for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


def _reason(error: Exception) -> str:
    """Return why a mail failed, without the address, which must not be logged."""
    is_about_the_address = isinstance(error, smtplib.SMTPRecipientsRefused | UnicodeError)
    return "the address was refused" if is_about_the_address else repr(error)


def _send_forever() -> None:
    while True:
        _mail_is_waiting.clear()
        try:
            send_due_mail()
        except Exception:
            logger.exception("The queue of mail could not be worked on")
        finally:
            connection.close()
        _mail_is_waiting.wait(_POLL_SECONDS)
