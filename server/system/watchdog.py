"""Tells systemd that the server is alive, so that it restarts one that hangs."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    """Does nothing outside systemd."""
    address = os.environ.get("NOTIFY_SOCKET", "")
    if address:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)
