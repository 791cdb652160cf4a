"""A camera at an HTTP address: an MJPEG stream, or a snapshot that is asked for again and again.

FFmpeg is strict about the parts of an MJPEG stream, which cameras are not. So the JPEGs are picked
out here, and only other kinds of video are left to it.
"""

import http.client
import itertools
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from urllib.parse import urljoin

from ..errors import SourceError
from .address import Address
from .frames import PATIENCE_S, Interval, Packets
from .jpegs import LARGEST_JPEG, START, arrived, split_jpegs
from .video import stream_packets

# These go straight to FFmpeg, since some servers take only one connection.
VIDEO_ENDINGS = ".ts", ".m3u8", ".mp4", ".mov", ".mkv", ".webm", ".flv", ".avi", ".h264"
REDIRECTS = 301, 302, 303, 307, 308
MOST_REDIRECTS = 5
NETWORK_FAULTS = OSError, ValueError, http.client.HTTPException


class OtherVideo(Exception):
    """The address gives something other than pictures."""


def packets(address: Address, interval: Interval) -> Packets:
    def explain() -> None:
        with _response(address):
            pass

    if address.target.partition("?")[0].lower().endswith(VIDEO_ENDINGS):
        yield from stream_packets(address.url, explain)
        return
    try:
        yield from _picture_packets(address, interval)
    except OtherVideo:
        yield from stream_packets(address.url, explain)


def _picture_packets(address: Address, interval: Interval) -> Packets:
    """An answer with a single picture is a snapshot. Among those, a bad one is merely skipped."""
    start, last_snapshot = time.monotonic(), None
    while True:
        asked, count = time.monotonic(), 0
        try:
            with _response(address) as response:
                for count, picture in enumerate(_pictures(response), 1):
                    packet = arrived(picture, start)
                    # Snapshots are evenly asked for, but unevenly answered.
                    yield replace(packet, time=asked - start) if count == 1 else packet
        except SourceError:
            if last_snapshot is None or time.monotonic() - last_snapshot > PATIENCE_S:
                raise
        if count == 1:
            last_snapshot = time.monotonic()
        elif count or last_snapshot is None or time.monotonic() - last_snapshot > PATIENCE_S:
            return
        time.sleep(max(asked + interval() - time.monotonic(), 0))


def _pictures(response: http.client.HTTPResponse) -> Iterator[bytes]:
    """Ends when the response does, or has given no picture for too long."""
    deadline = time.monotonic() + PATIENCE_S

    def chunks() -> Iterator[bytes]:
        try:
            while time.monotonic() < deadline and (chunk := response.read1(1 << 18)):
                yield chunk
        except NETWORK_FAULTS:
            return

    kind, body = response.headers.get_content_type(), chunks()
    first = next(body, b"")
    whole = itertools.chain([first], body)
    if kind.startswith("multipart/") or "jpeg" in kind or START in first[:256]:
        for jpeg in split_jpegs(whole):
            yield jpeg
            deadline = time.monotonic() + PATIENCE_S
    elif kind.startswith("image/"):
        data = bytearray()
        while len(data) < LARGEST_JPEG and (chunk := next(whole, b"")):
            data += chunk
        yield bytes(data)
    else:
        raise OtherVideo


@contextmanager
def _response(first: Address) -> Iterator[http.client.HTTPResponse]:
    """A good answer, after any login and redirects. Raises `SourceError` with the reason."""
    address, challenged = first, False
    for _ in range(2 * MOST_REDIRECTS):
        with _get(address, first) as response:
            if response.status == 401 and not challenged:
                address.challenged(response.headers.get_all("WWW-Authenticate", []))
                challenged = True
            elif response.status in (401, 403):
                raise first.refusal()
            elif response.status in REDIRECTS and "Location" in response.headers:
                # The password goes along only to a relative address, which is on the same host.
                address = Address(urljoin(address.url, response.headers["Location"]))
                challenged = False
            elif response.status != 200:
                advice = "check its address" if response.status < 500 else "is it busy?"
                raise first.error(f"it answers with status {response.status}: {advice}")
            elif response.headers.get_content_type() == "text/html":
                raise first.error("this is a web page: give the address of its video or snapshot")
            else:
                yield response
                return
    raise first.error("it redirects without end")


@contextmanager
def _get(address: Address, first: Address) -> Iterator[http.client.HTTPResponse]:
    secure = address.scheme == "https"
    connect = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    headers = {"Cache-Control": "no-cache", **address.authorization("GET", address.target)}
    # The faults' own messages may quote the address, and so a password.
    try:
        port = address.port or connect.default_port
        connection = connect(address.host, port, timeout=PATIENCE_S)
    except NETWORK_FAULTS:
        raise first.error("check its address") from None
    with closing(connection):
        try:
            connection.request("GET", address.target, headers=headers)
            response = connection.getresponse()
        except ssl.SSLCertVerificationError:
            raise first.error("its certificate is not trusted") from None
        except NETWORK_FAULTS:
            raise first.error("it does not answer: is it on? If so, check its address") from None
        with response:
            yield response
