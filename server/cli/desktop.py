"""Opening the browser for someone who sits at this machine."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress

import click


def is_attended() -> bool:
    """Whether this is a terminal in the foreground of a desktop."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if "SSH_CONNECTION" in os.environ:
        return False
    if sys.platform != "win32":
        with suppress(OSError):  # reading the terminal would stop a job in the background
            if os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                return False
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or bool(has_display)


def open_browser(link: str, ask: bool) -> None:
    """Returns at once: the server does not wait for the answer, or for the browser."""

    def work() -> None:
        with suppress(OSError):
            # Not input(): a thread that holds stdin's lock makes Python abort as it exits.
            if ask and not os.read(sys.stdin.fileno(), 1024):
                return
            if not webbrowser.open(link):
                click.echo("No browser was found. Open the link yourself.")

    if ask:
        click.echo("Press Enter to open it in this computer's browser, or Ctrl+C to stop.")
    threading.Thread(target=work, name="browser", daemon=True).start()
