"""Real handshakes, by a client that has installed the authority once."""

import socket
import ssl
import sys
import threading
from contextlib import suppress
from datetime import datetime, timedelta

import pytest

from benchmarks.serving import Server, free_port
from server.storage.folder import DataFolder
from server.system import certificate

needs_loopbacks = pytest.mark.skipif(sys.platform == "darwin", reason="it has only 127.0.0.1")


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path)


def phone(folder):
    context = ssl.create_default_context(cadata=folder.authority.read_text())
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def call(trusting, address, port, name=None):
    """Gives the certificate, or raises if it is not trusted."""
    with (
        socket.create_connection((address, port), 20) as plain,
        trusting.wrap_socket(plain, server_hostname=name or address) as secure,
    ):
        return secure.getpeercert(binary_form=True)


def handshake(context, trusting, address="127.0.0.1", name=None):
    with socket.create_server((address, 0)) as listening:

        def answer():
            with suppress(OSError), context.wrap_socket(listening.accept()[0], True) as secure:
                secure.recv(1)

        threading.Thread(target=answer, daemon=True).start()
        return call(trusting, address, listening.getsockname()[1], name)


@needs_loopbacks
def test_a_phone_goes_on_trusting_a_server_that_has_moved(folder):
    certificate.tls_context(folder)
    trusting, port = phone(folder), free_port()
    with Server(folder.path, "--host", "127.0.0.2", "--https-port", port):
        assert call(trusting, "127.0.0.2", port)


@needs_loopbacks
def test_it_is_renewed_while_serving_and_only_for_a_new_address(folder):
    context = certificate.tls_context(folder)
    trusting = phone(folder)
    first = handshake(context, trusting)
    assert handshake(context, trusting, "127.0.0.2", "localhost") == first
    handshake(context, trusting, "127.0.0.2")
    third = handshake(context, trusting, "127.0.0.3")
    assert third != first
    assert handshake(context, trusting, "127.0.0.2") == third


@pytest.mark.parametrize("days", [900, -25, 815])
def test_it_is_renewed_when_out_of_date_under_the_same_authority(folder, monkeypatch, days):
    def shift(days):
        class Shifted(datetime):
            now = staticmethod(lambda zone: datetime.now(zone) - timedelta(days))

        monkeypatch.setattr(certificate, "datetime", Shifted)

    shift(days)
    context = certificate.tls_context(folder)
    trusting, before = phone(folder), certificate.stored(folder)
    shift(0)
    handshake(context, trusting)
    assert (certificate.stored(folder) == before) == (days < 0)


def test_the_authority_can_vouch_for_no_site_on_the_internet(folder, monkeypatch):
    certificate.tls_context(folder)
    trusting = phone(folder)
    monkeypatch.setattr(certificate, "local_name", lambda: "renamed.local")
    assert handshake(certificate.tls_context(folder), trusting, name="renamed.local")
    monkeypatch.setattr(certificate, "local_name", lambda: "bank.example")
    with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree"):
        handshake(certificate.tls_context(folder), trusting, name="bank.example")


@needs_loopbacks
def test_an_older_folder_without_the_authoritys_key_keeps_its_certificate_while_it_can(folder):
    certificate.tls_context(folder)
    (folder.path / certificate.AUTHORITY_KEY).unlink()
    trusting, context = phone(folder), certificate.tls_context(folder)
    assert handshake(context, trusting)
    with pytest.raises(ssl.SSLCertVerificationError):
        handshake(context, trusting, "127.0.0.2")
    assert handshake(context, phone(folder), "127.0.0.2")
