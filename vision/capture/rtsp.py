"""Finds out whether an RTSP camera that would not open objects to the password."""

import http.client
import socket
from contextlib import suppress

from .address import Address
from .frames import PATIENCE_S

PORT = 554


def check_password(address: Address) -> None:
    """Raises `SourceError` if the camera refuses it. Any other fault is left to the caller."""
    uri = address.origin + address.target
    with (
        suppress(OSError, ValueError, http.client.HTTPException),
        socket.create_connection((address.host, address.port or PORT), PATIENCE_S) as camera,
        camera.makefile("rb") as answers,
    ):
        for number in (1, 2):  # on one connection, to which the challenge may be tied
            headers = {"CSeq": number, "Accept": "application/sdp"}
            headers |= address.authorization("DESCRIBE", uri)
            lines = "".join(f"{key}: {value}\r\n" for key, value in headers.items())
            camera.sendall(f"DESCRIBE {uri} RTSP/1.0\r\n{lines}\r\n".encode())
            if answers.readline(200).split()[1:2] != [b"401"]:
                return
            answer = http.client.parse_headers(answers)
            answers.read(min(int(answer.get("Content-Length", 0)), 1 << 16))
            address.challenged(answer.get_all("WWW-Authenticate", []))
        raise address.refusal()
