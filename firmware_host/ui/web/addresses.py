"""The address at which a phone can reach this machine."""

import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"

_SIOCGIFADDR = 0x8915


def network_address() -> str:
    """Wi-Fi before a cable. A hotspot has no default route, so the routes cannot tell."""
    found = _addresses_by_interface()
    usable = [name for name in sorted(found) if not found[name].startswith("127.")]
    usable.sort(key=lambda name: (not name.startswith("wl"), not name.startswith("e")))
    return found[usable[0]] if usable else LOOPBACK


def _addresses_by_interface() -> dict[str, str]:
    found = {}
    if sys.platform == "linux":
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for interface in Path("/sys/class/net").glob("*"):
                # It fails for an interface that has no address.
                with suppress(OSError):
                    request = struct.pack("40s", interface.name.encode())
                    answer = fcntl.ioctl(handle, _SIOCGIFADDR, request)
                    found[interface.name] = socket.inet_ntoa(answer[20:24])
    else:
        with suppress(OSError):
            found["default"] = socket.gethostbyname(socket.gethostname())
    return found
