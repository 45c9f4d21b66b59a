"""What a reverse proxy says of the visitor, believed only from a proxy that the host has named."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.http import View


def believe_trusted_proxies(get_response: View) -> View:
    """Put a trusted proxy's forwarded address, scheme and host where Django reads them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        hops, scheme, host = (
            _values(meta.pop(f"HTTP_X_FORWARDED_{name}", "")) for name in ("FOR", "PROTO", "HOST")
        )
        if _is_trusted(meta.get("REMOTE_ADDR", "")):
            meta["REMOTE_ADDR"] = _visitor(meta["REMOTE_ADDR"], hops)
            if scheme and scheme[-1] in ("http", "https"):
                meta["wsgi.url_scheme"] = scheme[-1]
            if host:
                meta["HTTP_HOST"] = host[-1]
        return get_response(request)

    return middleware


def _values(header: str) -> list[str]:
    return [value.strip() for value in header.lower().split(",") if value.strip()]


def _visitor(peer: str, hops: list[str]) -> str:
    """Return the last hop that is not a trusted proxy. Earlier ones may be forged."""
    for hop in reversed(hops):
        address = _address(hop)
        if address is None or not _is_trusted(peer):
            break
        peer = str(address)
    return peer


def _is_trusted(text: str) -> bool:
    address = _address(text)
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    if text.startswith("["):  # Some proxies add the port.
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
