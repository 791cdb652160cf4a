"""The installer, in a folder that stands in for /, with stand-ins for system commands."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

STAND_INS = {
    "id": '[ "$1" = -u ] && echo 0',
    "dpkg": "echo ${ARCHITECTURE:-arm64}",
    "systemctl": '[ "$1" != get-default ] || echo graphical.target',
    "python3": """[ "$2" = venv ] || exit 0
        mkdir "$3/bin"
        printf '#!/bin/sh\\nexit ${PIP_STATUS:-0}' > "$3/bin/pip"
        printf '#!/bin/sh\\necho mexico "$@"' > "$3/bin/mexico"
        chmod +x "$3"/bin/*""",
    **dict.fromkeys(["apt-get", "apt-cache", "useradd", "userdel", "sync"], ""),
}


@pytest.fixture
def install(tmp_path):
    (tmp_path / "bin").mkdir()
    for name, body in STAND_INS.items():
        program = tmp_path / "bin" / name
        program.write_text(f'#!/bin/sh\necho {name} "$@" >> {tmp_path}/calls\n{body}\n')
        program.chmod(0o755)

    def run(*arguments, **variables):
        path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
        env = {"PATH": path, "DESTDIR": str(tmp_path / "root"), **variables}
        command = [ROOT / "deploy" / "install.sh", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    return run


def test_installing_upgrading_and_removing_keep_the_games(install, tmp_path):
    root = tmp_path / "root"
    games, current = root / "var/lib/mexico/mexico.db", root / "opt/mexico/current"
    assert "mexico link" in install("--tv").stdout
    assert "systemctl enable mexico-tv" in (tmp_path / "calls").read_text()
    games.parent.mkdir(parents=True)
    games.write_text("games")
    first = current.resolve()

    assert "nothing was changed" in install(PIP_STATUS="1").stderr
    assert [*root.glob("opt/mexico/release.*")] == [first] == [current.resolve()]
    assert install().returncode == 0
    assert [*root.glob("opt/mexico/release.*")] == [current.resolve()] != [first]

    assert install("--uninstall").returncode == 0
    assert "systemctl set-default graphical.target" in (tmp_path / "calls").read_text()
    assert not [*root.rglob("*.service"), *root.glob("opt/*")]
    assert games.read_text() == "games"
    install("--purge")
    assert not games.exists()


def test_a_32_bit_system_is_told_what_to_do(install, tmp_path):
    done = install(ARCHITECTURE="armhf")
    assert done.returncode == 1
    assert "32-bit" in done.stderr
    assert not (tmp_path / "root").exists()


def test_systemd_accepts_the_units_and_finds_the_service_hardened(tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd-analyze is not installed")
    for unit in ROOT.glob("deploy/*.service"):
        text = unit.read_text()
        for program in (
            "/opt/mexico/current/bin/mexico",
            "/opt/mexico/tv-link.sh",
            "/usr/bin/cage",
        ):
            text = text.replace(program, "/bin/true")
        (tmp_path / unit.name).write_text(text)
    units = sorted(tmp_path.glob("*.service"))
    done = subprocess.run([analyze, "verify", "--man=no", *units], capture_output=True, text=True)
    assert done.returncode == 0
    assert "mexico" not in done.stderr
    exposure = [
        analyze,
        "security",
        "--offline=true",
        "--threshold=25",
        tmp_path / "mexico.service",
    ]
    assert subprocess.run(exposure, capture_output=True).returncode == 0
