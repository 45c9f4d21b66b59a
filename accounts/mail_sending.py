"""Queuing a mail, and handing it to the mail server."""

import logging
import smtplib
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone

from accounts.message_queue import queue_message
from accounts.models import QueuedMessage

logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=3)
_SMTP_PERMANENT_FAILURE = 500


def queue_mail(to: str, subject: str, body: str) -> None:
    queue_message("mail", to, subject, body)


def send(mail: QueuedMessage) -> bool:
    """Try to send a mail. Return whether it is finished: sent, or given up."""
    is_too_old = timezone.now() - mail.queued_at > GIVE_UP_AFTER
    if not settings.MAIL_IS_SET_UP:
        return is_too_old
    try:
        send_mail(mail.subject, mail.body, None, [mail.to])
    except (OSError, ValueError) as error:
        gives_up = _is_a_bad_address(error) or is_too_old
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
