"""A network camera's address, and the user name and password in it."""

import base64
import hashlib
import re
import secrets
from urllib.parse import quote, unquote, urlsplit
from urllib.request import parse_http_list

from ..errors import SourceError
from .names import public_name

HASHES = {"MD5": hashlib.md5, "SHA-256": hashlib.sha256}


class Address:
    """Raises `SourceError` if the address is malformed."""

    def __init__(self, url: str) -> None:
        self.url, self.name = url, public_name(url)
        try:
            parts = urlsplit(url)
            self.scheme, self.host, self.port = parts.scheme, parts.hostname or "", parts.port
        except ValueError:  # whose message may quote a part of the password
            self.host = ""
        if not self.host:
            advice = "check its address; in a password, write / as %2F, ? as %3F and # as %23"
            raise self.error(advice)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        self.target = quote(target, safe="/?%&=+:;,@!$'()*[]")
        self.origin = f"{self.scheme}://{parts.netloc.rpartition('@')[2]}"
        self._user, self._password = (
            unquote(part or "") for part in (parts.username, parts.password)
        )
        self._challenge, self._uses = "", 0

    def error(self, reason: str) -> SourceError:
        return SourceError(f"cannot open the camera {self.name}: {reason}")

    def refusal(self) -> SourceError:
        if self._user:
            return self.error("the user name or password is wrong")
        return self.error(f"it needs a password: write {self.scheme}://USER:PASSWORD@ before it")

    def challenged(self, challenges: list[str]) -> None:
        """Takes a camera's WWW-Authenticate headers. Digest is preferred: it hides the password."""
        known = [
            each for each in challenges if _fields(each).get("algorithm", "MD5").upper() in HASHES
        ]
        self._challenge = max(known, key=lambda each: each.lower().startswith("digest"), default="")
        self._uses = 0

    def authorization(self, method: str, uri: str) -> dict[str, str]:
        """The header that answers the last challenge, if there was one and there is a user."""
        if not (self._challenge and self._user):
            return {}
        if self._challenge.lower().startswith("digest"):
            return {"Authorization": f"Digest {self._digest(method, uri)}"}
        pair = base64.b64encode(f"{self._user}:{self._password}".encode()).decode()
        return {"Authorization": f"Basic {pair}"}

    def _digest(self, method: str, uri: str) -> str:
        """RFC 7616. urllib would try a wrong password five times, which locks some cameras."""
        asked, self._uses = _fields(self._challenge), self._uses + 1
        algorithm, realm, nonce = (asked.get(key, "") for key in ("algorithm", "realm", "nonce"))

        def hashed(*parts: str) -> str:
            return HASHES[algorithm.upper() or "MD5"](":".join(parts).encode()).hexdigest()

        quoted = {"username": self._user, "realm": realm, "nonce": nonce, "uri": uri}
        quoted |= {"opaque": asked["opaque"]} if "opaque" in asked else {}
        plain, salt = {"algorithm": algorithm} if algorithm else {}, [nonce]
        if "qop" in asked:
            plain |= {"qop": "auth", "nc": f"{self._uses:08x}"}
            quoted["cnonce"] = secrets.token_hex(8)
            salt += [plain["nc"], quoted["cnonce"], "auth"]
        secret = hashed(self._user, realm, self._password)
        quoted["response"] = hashed(secret, *salt, hashed(method, uri))
        fields = [f'{key}="{value}"' for key, value in quoted.items()]
        return ", ".join(fields + [f"{key}={value}" for key, value in plain.items()])


def _fields(challenge: str) -> dict[str, str]:
    pairs = (item.partition("=") for item in parse_http_list(re.sub(r"^\S+", "", challenge)))
    return {key.strip().lower(): value.strip('"') for key, _, value in pairs}
