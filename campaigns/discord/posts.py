"""Queuing a post. Users' text stays text in it, and mentions nobody."""

import re
from collections.abc import Iterator
from typing import Literal

from accounts.message_queue import queue_message
from campaigns.models import Campaign

Topic = Literal["rolls", "turns", "reviews", "recaps"]
TOPICS: dict[Topic, str] = {
    "rolls": "Open rolls",
    "turns": "Whose turn it is",
    "reviews": "Submissions and decisions",
    "recaps": "Recaps",
}
GREETING = "greeting"
"""The subject of the post that shows a GM that a new webhook works."""

MAX_LENGTH = 2000
"""The longest post that Discord takes, here counted in UTF-16 units to be safe."""
MAX_WAITING = 100
"""Of each topic, so that an evening's rolls leave room for its recap."""

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:-]|(?<=\d)\.(?= )")
_WORD = re.compile(r"(?:\\.|\S){1,200}\s?|\s", re.DOTALL)


def post(campaign: Campaign, topic: Topic, heading: str, text: str = "") -> None:
    """Queue a post if the campaign has chosen its topic. Both texts are shown as they are."""
    if topic in campaign.discord_topics:
        queue_post(campaign, topic, heading, text)


def queue_post(campaign: Campaign, subject: str, heading: str, text: str) -> None:
    if campaign.waiting_posts().filter(subject=subject).count() >= MAX_WAITING:
        return
    content = f"**{_escaped(' '.join(heading.split()))}**\n{_escaped(text)}".strip()
    for part in _parts(content):
        queue_message("discord", campaign.id.hex, subject, part)


def _escaped(text: str) -> str:
    # A zero-width space keeps @everyone from even looking like a mention.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def _parts(content: str) -> Iterator[str]:
    """Yield posts that fit, broken between words and never inside an escape."""
    part = ""
    for word in _WORD.findall(content):
        if len((part + word).encode("utf-16-le")) > 2 * MAX_LENGTH:
            yield from filter(None, [part.strip()])
            part = ""
        part += word
    yield from filter(None, [part.strip()])
