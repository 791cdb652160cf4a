"""The server's own certificate. Phones give their camera only to a page served over HTTPS.

An authority of the box's own signs it. A phone that has installed the authority goes on trusting
the box at any new address, so the authority's key is kept. In return the authority is limited to
private addresses and .local names, and can vouch for no site on the internet.
"""

import logging
import ssl
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ..errors import SetupError
from ..storage.folder import DataFolder, cause, write_private
from .network import HOTSPOT_ADDRESS, local_name, own_addresses

BACKDATED, VALID_FOR = timedelta(days=30), timedelta(days=820)  # Apple allows 825 days
AUTHORITY_VALID_FOR = timedelta(days=7300)
RENEW_WITHIN = timedelta(days=14)
PRIVATE_NETWORKS = (
    *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"),
    *("127.0.0.0/8", "::1/128", "fc00::/7", "fe80::/10"),
)
MOST_ADDRESSES = 32  # earlier ones are kept, so that going back to a bar warns nobody again
AUTHORITY_KEY = "authority.key"
PEM = serialization.Encoding.PEM

log = logging.getLogger("mexico")


def stored(folder: DataFolder) -> x509.Certificate | None:
    with suppress(OSError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(folder.certificate)
        return x509.load_pem_x509_certificate(folder.certificate.read_bytes())
    return None


def tls_context(folder: DataFolder) -> ssl.SSLContext:
    """Keeps a certificate for as long as it can, since a new one warns every phone again.

    So it is not renewed when the box gains an address, but when a phone calls on that address.
    """
    try:
        current = _ready(folder, "127.0.0.1")
    except OSError as error:
        raise SetupError(f"cannot write {folder.certificate}: {cause(error)}") from error

    def choose(connection: Any, name: str | None, context: object) -> None:
        nonlocal current
        try:
            # A call by name is checked against that name, whichever address it arrives on.
            called = "127.0.0.1" if name else connection.getsockname()[0].partition("%")[0]
            if not _serves(current[0], called):
                current = _ready(folder, called)
        except OSError as error:
            log.warning("The certificate could not be renewed: %s.", cause(error))
        connection.context = current[1]

    context = current[1]
    context.sni_callback = choose  # called at every handshake, with or without a name
    return context


def _ready(folder: DataFolder, called: str) -> tuple[x509.Certificate, ssl.SSLContext]:
    certificate = stored(folder)
    if certificate is None or not _serves(certificate, called) or not folder.authority.exists():
        earlier = _addresses(certificate) if certificate else []
        certificate = _issue(folder, called, earlier)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.load_cert_chain(folder.certificate)
    return certificate, context


def _serves(certificate: x509.Certificate, address: str) -> bool:
    names = _alternative_names(certificate).get_values_for_type(x509.DNSName)
    is_named = address in _addresses(certificate) and {*_own_names()} <= {*names}
    return is_named and _is_in_date(certificate)


def _is_in_date(certificate: x509.Certificate) -> bool:
    last = certificate.not_valid_after_utc - RENEW_WITHIN
    return certificate.not_valid_before_utc <= datetime.now(UTC) <= last


def _own_names() -> list[str]:
    return [name for name in ("localhost", local_name()) if name.isascii()]


def _alternative_names(certificate: x509.Certificate) -> x509.SubjectAlternativeName:
    with suppress(x509.ExtensionNotFound):
        return certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return x509.SubjectAlternativeName([])


def _addresses(certificate: x509.Certificate) -> list[str]:
    return [*map(str, _alternative_names(certificate).get_values_for_type(x509.IPAddress))]


@dataclass(frozen=True)
class _Authority:
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    def may_name(self, address: str) -> bool:
        limits = self.certificate.extensions.get_extension_for_class(x509.NameConstraints).value
        permitted = [subtree.value for subtree in limits.permitted_subtrees or []]
        networks = [one for one in permitted if isinstance(one, IPv4Network | IPv6Network)]
        return any(ip_address(address) in network for network in networks)


def _stored_authority(folder: DataFolder) -> _Authority | None:
    with suppress(OSError, ValueError):
        certificate = x509.load_pem_x509_certificate(folder.authority.read_bytes())
        key = serialization.load_pem_private_key((folder.path / AUTHORITY_KEY).read_bytes(), None)
        if isinstance(key, ec.EllipticCurvePrivateKey) and _is_in_date(certificate):
            belong = key.public_key() == certificate.public_key()
            return _Authority(certificate, key) if belong else None
    return None


def _new_authority(folder: DataFolder, addresses: Iterable[str]) -> _Authority:
    """It may also name those addresses, in case the box has a public one."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name(f"Mexico scorekeeper {datetime.now(UTC):%Y-%m-%d %H:%M}")
    permitted: list[x509.GeneralName] = [x509.DNSName("local"), x509.DNSName("localhost")]
    permitted += [x509.IPAddress(ip_network(one)) for one in (*PRIVATE_NETWORKS, *addresses)]
    certificate = (
        _begun(name, name, key, AUTHORITY_VALID_FOR)
        .add_extension(x509.NameConstraints(permitted, None), critical=True)
        .sign(key, hashes.SHA256())
    )
    write_private(folder.path / AUTHORITY_KEY, _secret(key))
    write_private(folder.authority, certificate.public_bytes(PEM))
    return _Authority(certificate, key)


def _issue(folder: DataFolder, called: str, earlier: list[str]) -> x509.Certificate:
    present = [called, "127.0.0.1", HOTSPOT_ADDRESS, *own_addresses()]
    authority = _stored_authority(folder)
    if authority is None or not authority.may_name(called):
        authority = _new_authority(folder, dict.fromkeys(present))
    addresses = [*filter(authority.may_name, dict.fromkeys(present + earlier))][:MOST_ADDRESSES]
    names: list[x509.GeneralName] = [x509.IPAddress(ip_address(one)) for one in addresses]
    names += map(x509.DNSName, _own_names())
    key = ec.generate_private_key(ec.SECP256R1())
    signer = x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.key.public_key())
    certificate = (
        _begun(authority.certificate.subject, _name("Mexico"), key, VALID_FOR)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(signer, critical=False)
        .sign(authority.key, hashes.SHA256())
    )
    write_private(folder.certificate, certificate.public_bytes(PEM) + _secret(key))
    return certificate


def _begun(
    issuer: x509.Name, subject: x509.Name, key: ec.EllipticCurvePrivateKey, valid_for: timedelta
) -> x509.CertificateBuilder:
    start, signs, public = datetime.now(UTC) - BACKDATED, subject == issuer, key.public_key()
    uses = not signs, False, False, False, False, signs, signs, False, False
    return (
        x509.CertificateBuilder(
            issuer, subject, public, x509.random_serial_number(), start, start + valid_for
        )
        .add_extension(x509.BasicConstraints(signs, 0 if signs else None), critical=True)
        .add_extension(x509.KeyUsage(*uses), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
    )


def _secret(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])
