"""The addresses at which guests can reach this box."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import quote

import ifaddr

from ..errors import SetupError
from ..storage.folder import cause

BACKLOG = 512
EVERYWHERE = ("0.0.0.0", "::", "")
HOTSPOT_ADDRESS = "10.42.0.1"  # as deploy/install.sh sets it
SHARED_SPACE = ipaddress.ip_network("100.64.0.0/10")  # Tailscale's, and other VPNs'
# Linux and macOS give an adapter's name. Windows gives its description, and a name beside it.
VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]|br[-\d]|bridge|veth|virbr|vbox|vmnet|vmenet|vnic|feth"
    r"|tun|tap|utun|wg|zt|ppp|ipsec|gpd|cscotun|ham\d)"
    r"|virtual|hyper-v|wsl|vmware|loopback|bluetooth|vpn|tunnel|wireguard|wintun|tailscale"
    r"|zerotier|hamachi|nordlynx|anyconnect|fortinet|pangp",
    re.IGNORECASE | re.MULTILINE,
)
WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wlan|wireless|802\.11", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Network:
    """One of this machine's addresses."""

    address: str
    adapter: str  # the name that the system's settings show


def networks() -> list[Network]:
    """The likeliest first. They come from the interfaces, since a bar may have no internet."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not is_loopback(entry.ip):
                names = f"{adapter.nice_name}\n{entry.nice_name}"
                rank = _unlikeliness(entry.ip, entry.network_prefix, names)
                ranked[Network(entry.ip, entry.nice_name)] = rank
    return sorted(ranked, key=ranked.__getitem__)


def _unlikeliness(address: str, prefix: int, names: str) -> tuple[bool, ...]:
    ip = ipaddress.IPv4Address(address)
    return (
        ip.is_link_local,  # no router has answered
        address != HOTSPOT_ADDRESS,
        bool(VIRTUAL.search(names)) or prefix > 30 or ip in SHARED_SPACE,
        not WIRELESS.search(names),
        ip.packed[-1] == 1,  # its own router, as on a network for virtual machines
        not ip.is_private,
    )


def own_addresses() -> list[str]:
    return [network.address for network in networks()]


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


@dataclass
class Address:
    host: str  # as given to --host
    port: int
    https_port: int | None
    # The host's choice for join codes. If the adapter gets another address, the codes follow it.
    adapter: str | None = None

    def choices(self) -> list[Network]:
        return networks() if self.host in EVERYWHERE else []

    def chosen(self) -> str | None:
        """The address of the host's choice, while that adapter has one."""
        choices = self.choices() if self.adapter else []
        return next((one.address for one in choices if one.adapter == self.adapter), None)

    def for_guests(self, reached_at: str | None = None) -> str:
        """Looked up afresh each time, so that join codes follow a changed address.

        `reached_at` is an address that a caller has come in on, which beats any guess.
        """
        if self.host not in EVERYWHERE:
            return reached_at or self.host
        return self.chosen() or reached_at or next(iter(own_addresses()), "localhost")

    def link(self, path: str, key: str | None = None, reached_at: str | None = None) -> str:
        """The key goes after the #, which browsers send to no server and no referrer."""
        host = self.for_guests(reached_at)
        host = f"[{host}]" if ":" in host else host
        port = "" if self.port == 80 else f":{self.port}"
        return f"http://{host}{port}{quote(path, safe='/?=')}" + (
            f"#key={quote(key, safe='')}" if key else ""
        )
