"""The sticks and other drives that backups could go to."""

import os
import string
import sys
from pathlib import Path

MOUNTED_AT = "media/*", "media/*/*", "run/media/*/*", "mnt/*", "Volumes/*"


def writable_drives() -> list[str]:
    if sys.platform == "win32":
        system = os.environ.get("SYSTEMDRIVE", "C:")
        found = [f"{letter}:\\" for letter in string.ascii_uppercase[2:] if letter != system[0]]
    else:
        found = [str(path) for pattern in MOUNTED_AT for path in sorted(Path("/").glob(pattern))]
    return [path for path in found if os.access(path, os.W_OK) and os.path.ismount(path)]
