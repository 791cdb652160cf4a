"""The server's own certificate. Phones give their camera only to a page served over HTTPS."""

import ipaddress
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ..errors import SetupError
from ..storage.folder import DataFolder, cause, write_private
from .network import local_name, own_addresses

BACKDATED, VALID_FOR = timedelta(days=30), timedelta(days=820)  # Apple allows 825 days
RENEW_WITHIN = timedelta(days=14)
HOTSPOT_ADDRESS = "10.42.0.1"  # NetworkManager's
PEM = serialization.Encoding.PEM


def stored(folder: DataFolder) -> x509.Certificate | None:
    with suppress(OSError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(folder.certificate)
        return x509.load_pem_x509_certificate(folder.certificate.read_bytes())
    return None


def tls_context(folder: DataFolder) -> ssl.SSLContext:
    """Keeps a certificate for as long as it can, since a new one warns every phone again."""
    now, current = datetime.now(UTC), stored(folder)
    if current is None or current.not_valid_after_utc - now < RENEW_WITHIN:
        try:
            _issue(folder, now)
        except OSError as error:
            raise SetupError(f"cannot write {folder.certificate}: {cause(error)}") from error
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.load_cert_chain(folder.certificate)
    return context


def _issue(folder: DataFolder, now: datetime) -> None:
    """The authority signs once and its key is dropped, so trusting it trusts this box alone."""
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    issuer = _name(f"Mexico scorekeeper {now:%Y-%m-%d %H:%M}")

    def begun(subject: x509.Name, public: ec.EllipticCurvePublicKey) -> x509.CertificateBuilder:
        start, signs = now - BACKDATED, subject == issuer
        uses = not signs, False, False, False, False, signs, signs, False, False
        return (
            x509.CertificateBuilder(
                issuer, subject, public, x509.random_serial_number(), start, start + VALID_FOR
            )
            .add_extension(x509.BasicConstraints(signs, 0 if signs else None), critical=True)
            .add_extension(x509.KeyUsage(*uses), critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
        )

    addresses = dict.fromkeys(["127.0.0.1", HOTSPOT_ADDRESS, *own_addresses()])
    names: list[x509.GeneralName] = [x509.IPAddress(ipaddress.ip_address(ip)) for ip in addresses]
    names += [x509.DNSName(name) for name in ("localhost", local_name()) if name.isascii()]
    signer = x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key())
    authority = begun(issuer, authority_key.public_key()).sign(authority_key, hashes.SHA256())
    certificate = (
        begun(_name("Mexico"), key.public_key())
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(signer, critical=False)
        .sign(authority_key, hashes.SHA256())
    )
    secret = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_private(folder.authority, authority.public_bytes(PEM))
    write_private(folder.certificate, certificate.public_bytes(PEM) + secret)


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])
