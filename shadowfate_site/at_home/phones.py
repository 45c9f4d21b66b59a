"""Letting phones on the same network reach the site, while it runs."""

import socket
import threading
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from rules.engine.refused import Refused
from shadowfate_site import lan
from shadowfate_site.host_errors import first_line_of
from shadowfate_site.server import ExtraListener, SiteServer

_SECONDS_TO_CONNECT = 2


class Finding(StrEnum):
    """What a check of the connection comes to."""

    ADDRESS_GONE = "address gone"
    BLOCKED_HERE = "blocked here"
    NO_PHONE_YET = "no phone yet"
    REACHED = "reached"


class Phones:
    def __init__(self, server: SiteServer, port: int) -> None:
        self.port, self.address = port, ""
        self.last_visit: datetime | None = None
        """When another device last connected at this address."""
        self._server, self._lock = server, threading.RLock()
        self._listener: ExtraListener | None = None
        self.has_public_url = bool(settings.PUBLIC_URL)
        """Whether the site has an address of its own, as behind a tunnel."""

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}"

    def let_in(self, address: str = "") -> None:
        """Listen on one of this computer's addresses, or on the likeliest. Raises `Refused`."""
        if self.has_public_url:
            raise Refused(f"Phones reach this site at {settings.PUBLIC_URL} already.")
        address = _one_of_ours(address)
        with self._lock:
            if address == self.address:
                return
            try:
                listener = socket.create_server((address, self.port))
            except OSError as error:
                raise Refused(
                    f"This computer will not open port {self.port} at {address}: "
                    f"{first_line_of(error)}. Stop ShadowFate, and start it again."
                ) from error
            self.shut_out()
            self._set_address(address)
            self._listener = self._server.also_listen(listener, self._note_visit)

    def shut_out(self) -> None:
        with self._lock:
            if self._listener:
                self._listener.shut()
                self._listener = None
                self._set_address("")

    def resume(self) -> None:
        """Let phones in as at the last start. On another network, the host must say so again."""
        with suppress(OSError, Refused):
            if address := _address_file().read_text("ascii"):
                self.let_in(address)

    @property
    def is_address_gone(self) -> bool:
        return bool(self.address) and self.address not in lan.lan_addresses()

    def check(self) -> Finding:
        if self.is_address_gone:
            return Finding.ADDRESS_GONE
        try:
            socket.create_connection(
                (self.address, self.port), _SECONDS_TO_CONNECT, source_address=(self.address, 0)
            ).close()
        except OSError:
            return Finding.BLOCKED_HERE
        return Finding.REACHED if self.last_visit else Finding.NO_PHONE_YET

    def _set_address(self, address: str) -> None:
        others = [name for name in settings.ALLOWED_HOSTS if name != self.address]
        self.address, self.last_visit = address, None
        # Changing settings is safe here: the site is one process, and reads both at each use.
        settings.ALLOWED_HOSTS = [*others, address] if address else others
        settings.PUBLIC_URL = self.url if address else ""
        with suppress(OSError):  # A full disk only costs the host a tap at the next start.
            _address_file().write_text(address, "ascii")

    def _note_visit(self, peer: str) -> None:
        if peer != self.address:
            self.last_visit = timezone.now()


def _one_of_ours(address: str) -> str:
    ours = lan.lan_addresses()
    if not ours:
        raise Refused("This computer is on no network. Connect it to the Wi-Fi, and try again.")
    if address and address not in ours:
        raise Refused("This computer no longer has that address.")
    return address or ours[0]


def _address_file() -> Path:
    return Path(settings.DATA_DIR) / "address-for-phones"
