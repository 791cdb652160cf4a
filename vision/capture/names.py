"""What a source is called: in messages, and towards OpenCV."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NOT_UNICODE = re.compile("[\ud800-\udfff]")  # how Python keeps a name's bytes that are not UTF-8


def public_name(source: str) -> str:
    """The source as printable text, without anything that could be a password or a token."""
    scheme, is_address, rest = NOT_UNICODE.sub("?", source).partition("://")
    if not is_address:
        return scheme
    login, _, rest = rest.rpartition("@")
    if "/" in login and re.search("[?=]", login):  # the @ may as well be part of a query
        return f"{scheme}://..."
    # Some cameras take their password in the path, as in /user=ana&password=secret.
    return f"{scheme}://" + re.sub(r"(/[^/?#]*=|[?#]).*", "", rest, flags=re.DOTALL)


@contextmanager
def opencv_path(path: Path) -> Iterator[str]:
    """A name by which OpenCV can open the file. It crashes on one that is not UTF-8."""
    whole = str(path.absolute())  # FFmpeg would take "12:30.mp4" for an address
    if not NOT_UNICODE.search(whole):
        yield whole
        return
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, NOT_UNICODE.sub("_", path.name))
        link.symlink_to(whole)
        yield str(link)
