"""The check that keeps the pages working in the browsers of smart TVs."""

import shutil
import subprocess

from tests.support import ROOT, need

TOO_NEW = {
    "new.js": [
        "a?.b;",
        "a ?? b;",
        "a.at(-1);",
        "a.findLast(b);",
        "a.replaceAll(b, c);",
        "a.replaceChildren();",
        "structuredClone(a);",
        "crypto.randomUUID();",
        "await a;",
    ],
    "new.css": [
        "a:has(b) { top: 0 }",
        "a:not(.b, .c) { top: 0 }",
        "a, b:focus-visible { top: 0 }",
        "a { height: 100dvh }",
        "a { inset: 0 }",
        "a { aspect-ratio: 1 }",
        "a { overflow: clip }",
        "a { color: color-mix(in srgb, red, blue) }",
        "a { b { top: 0 } }",
        "@container (min-width: 1px) { a { top: 0 } }",
        "@media (width > 1px) { a { top: 0 } }",
    ],
}


def test_the_pages_need_nothing_newer_than_chromium_79_and_all_that_is_is_found(tmp_path):
    need((ROOT / "node_modules/eslint-plugin-es-x").exists(), "see .ci/run for the npm packages")
    shutil.copytree(ROOT / "server" / "static", tmp_path, dirs_exist_ok=True)
    for name, lines in TOO_NEW.items():
        (tmp_path / name).write_text("\n".join(lines))
    command = [need(shutil.which("node"), "Node.js is missing"), ROOT / ".ci/old-browsers.mjs", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    places = {line.partition(": ")[0] for line in done.stdout.splitlines()}
    planted = {f"{name}:{at + 1}" for name, lines in TOO_NEW.items() for at in range(len(lines))}
    assert (places, done.returncode) == (planted, 1), done.stdout + done.stderr
