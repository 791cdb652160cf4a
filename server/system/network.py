"""The addresses at which guests can reach this box."""

import errno
import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import quote

import ifaddr

from ..errors import SetupError
from ..storage.folder import cause

BACKLOG = 512
EVERYWHERE = ("0.0.0.0", "::", "")
VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tap", "tailscale", "wg", "utun", "vmnet")


def own_addresses() -> list[str]:
    """The likeliest first. They come from the interfaces, since a bar may have no internet."""
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not (ip := ipaddress.ip_address(entry.ip)).is_loopback:
                name = adapter.nice_name.lower()
                found.append(
                    (ip.is_link_local, name.startswith(VIRTUAL), name[:1] != "w", entry.ip)
                )
    return [entry[-1] for entry in sorted(found)]


def listen(host: str, port: int, option: str) -> list[socket.socket]:
    """`option` is the flag to name if the port is taken."""
    from tornado.netutil import bind_sockets  # slow to import, and most commands never listen

    try:
        return bind_sockets(port, host, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(f"port {port} is in use: choose another with {option}") from error
        raise SetupError(f"cannot listen on {host} port {port}: {cause(error)}") from error


def local_name() -> str:
    return f"{socket.gethostname().split('.')[0].lower()}.local"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Address:
    host: str  # as given to --host
    port: int
    https_port: int | None

    def for_guests(self) -> str:
        """Looked up afresh each time, so that join codes follow a changed address."""
        return next(iter(own_addresses()), "localhost") if self.host in EVERYWHERE else self.host

    def link(self, path: str, key: str | None = None, host: str | None = None) -> str:
        """The key goes after the #, which browsers send to no server and no referrer."""
        host = host or self.for_guests()
        host = f"[{host}]" if ":" in host else host
        port = "" if self.port == 80 else f":{self.port}"
        return f"http://{host}{port}{quote(path)}" + (f"#key={quote(key, safe='')}" if key else "")
