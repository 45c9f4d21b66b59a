"""Finding the address by which phones on the same network reach this computer."""

import re
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile("docker|br-|veth|virbr|vmnet|vmware|virtualbox|vbox|hyper-v|tun|wsl")


def lan_addresses() -> list[str]:
    """Return this computer's private IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name.lower()))
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = IPv4Address(text)
            if address.is_private and not (address.is_loopback or address.is_link_local):
                ranked.append((is_virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
