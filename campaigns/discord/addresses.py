"""Reading the address of a Discord webhook."""

import re

HOST = "discord.com"

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"(/webhooks/\d{17,20}/[\w-]{20,200})/?(?:\?(thread_id=\d{17,20}))?",
    re.ASCII,
)


def webhook_path(address: str) -> str | None:
    """Return what to ask of `HOST`, or None unless this is one of Discord's webhook addresses."""
    found = _ADDRESS.fullmatch(address.strip())
    if found is None:
        return None
    webhook, thread = found.groups()
    # Unless it is told to wait, Discord says nothing of a post that it fails to keep.
    return f"/api{webhook}?wait=true" + (f"&{thread}" if thread else "")
