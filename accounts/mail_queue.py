"""Mail waits in the database and a thread sends it, so that no request meets the mail server."""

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
LONGEST_WAIT = timedelta(hours=2)
GIVE_UP_AFTER = timedelta(days=3)
_SECONDS_BETWEEN_LOOKS = 30
_REFUSED_FOR_GOOD = 500

_mail_is_waiting = threading.Event()


def queue_mail(to: str, subject: str, body: str) -> None:
    QueuedMail.objects.create(to=to, subject=subject, body=body)
    transaction.on_commit(_mail_is_waiting.set)


def start_sending() -> None:
    if settings.MAIL_IS_SET_UP:
        threading.Thread(target=_send_for_ever, name="mail", daemon=True).start()


def send_due_mail() -> None:
    """Try each mail whose time has come. Any number of processes may do so at once."""
    while mail := QueuedMail.objects.filter(due_at__lte=timezone.now()).first():
        # The next try is booked first. That claims the mail, and holds if this process dies.
        wait = min(FIRST_WAIT * 2 ** min(mail.attempts, 10), LONGEST_WAIT)
        unclaimed = QueuedMail.objects.filter(pk=mail.pk, attempts=mail.attempts)
        is_ours = unclaimed.update(attempts=mail.attempts + 1, due_at=timezone.now() + wait)
        if is_ours and _send(mail):
            mail.delete()


def _send(mail: QueuedMail) -> bool:
    """Return whether it is done with: sent, or never going to be."""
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
        return all(code >= _REFUSED_FOR_GOOD for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


def _reason(error: Exception) -> str:
    """Say why without the address, which has no place in the log."""
    is_about_the_address = isinstance(error, smtplib.SMTPRecipientsRefused | UnicodeError)
    return "the address was refused" if is_about_the_address else repr(error)


def _send_for_ever() -> None:
    while True:
        _mail_is_waiting.clear()
        try:
            send_due_mail()
        except Exception:
            logger.exception("The queue of mail could not be worked on")
        finally:
            connection.close()
        _mail_is_waiting.wait(_SECONDS_BETWEEN_LOOKS)
