"""Turns untrusted JSON into checked values."""

import json
import math
import re
from typing import Any, TypeVar

from mexico import Roll

from .. import limits
from ..errors import malformed

T = TypeVar("T")
LARGEST_ID = 2**53
KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}
STRINGS = re.compile(rb'"(?:[^"\\]|\\.)*"?', re.DOTALL)


class Fields:
    """The fields of one JSON object. A null counts as left out."""

    def __init__(self, content: dict[str, Any]) -> None:
        self.content = content

    @classmethod
    def parse(cls, body: bytes) -> "Fields":
        if _depth(body) > limits.JSON_DEPTH:
            raise malformed(f"the JSON is nested more than {limits.JSON_DEPTH} deep")
        try:
            content = json.loads(body.decode("utf-8-sig") or "{}")
            json.dumps(content, ensure_ascii=False, allow_nan=False).encode()
        except ValueError as error:  # bad syntax, bad UTF-8, half an emoji, NaN
            raise malformed("the body is not valid JSON") from error
        if not isinstance(content, dict):
            raise malformed("the body must be a JSON object")
        return cls(content)

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self.content.get(name)
        if value is None:
            return None
        if type(value) is not kind or (isinstance(value, int) and abs(value) > LARGEST_ID):
            raise malformed(f"{name} must be {KINDS[kind]}")
        return value

    def required(self, name: str, kind: type[T]) -> T:
        value = self.optional(name, kind)
        if value is None:
            raise malformed(f"{name} is missing")
        return value

    def flag(self, name: str) -> bool:
        return bool(self.optional(name, bool))

    def dice(self) -> Roll:
        faces = self.required("dice", list)
        if len(faces) != 2:
            raise malformed("dice must be two faces, such as [5, 3]")
        return Roll(*faces)

    def request_id(self) -> str | None:
        request = self.optional("request", str)
        if request and len(request) > limits.REQUEST_ID_LENGTH:
            raise malformed(f"request may have at most {limits.REQUEST_ID_LENGTH} characters")
        return request or None


def is_number(value: object) -> bool:
    return type(value) in (int, float) and isinstance(value, int | float) and abs(value) < math.inf


def _depth(body: bytes) -> int:
    depth = deepest = 0
    for bracket in re.findall(rb"[][{}]", STRINGS.sub(b"", body)):
        depth += 1 if bracket in b"[{" else -1
        deepest = max(deepest, depth)
    return deepest
