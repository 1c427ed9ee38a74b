"""The address at which a phone can reach this machine."""

import socket
import struct
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"

_SIOCGIFADDR = 0x8915


def network_address() -> str:
    return next(iter(network_addresses()), LOOPBACK)


def network_addresses() -> list[str]:
    """Wi-Fi before a cable, and a home router's range first. A hotspot has no default route."""
    found = _addresses_by_interface()

    def likelihood(name: str) -> tuple[bool, ...]:
        is_home, is_unassigned = (found[name].startswith(each) for each in ("192.168.", "169.254."))
        return is_unassigned, not name.startswith("wl"), not name.startswith("e"), not is_home

    usable = (name for name in sorted(found) if not found[name].startswith("127."))
    return [found[name] for name in sorted(usable, key=likelihood)]


def _addresses_by_interface() -> dict[str, str]:
    found = {}
    try:
        import fcntl

        interfaces = [each.name for each in Path("/sys/class/net").iterdir()]
    except (ImportError, OSError):
        return _addresses_by_name()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for name in interfaces:
            with suppress(OSError):  # It fails for an interface that has no address.
                answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("40s", name.encode()))
                found[name] = socket.inet_ntoa(answer[20:24])
    return found


def _addresses_by_name() -> dict[str, str]:
    """macOS and Windows answer their own name with each of their addresses."""
    try:
        return {each: each for each in socket.gethostbyname_ex(socket.gethostname())[2]}
    except OSError:
        return {}
