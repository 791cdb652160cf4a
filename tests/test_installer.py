"""The installer, in a folder that stands in for /, with stand-ins for system commands."""

import os
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser

import pytest

from server.system import hotspot
from server.system.network import HOTSPOT_ADDRESS
from tests.support import ROOT, need, only_error

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

END_OF_INPUT = b"\x04"
PROFILE = "etc/NetworkManager/system-connections/mexico.nmconnection"
STAND_INS = {
    "id": '[ "$1" = -u ] && echo 0',
    "dpkg": "echo ${ARCHITECTURE:-arm64}",
    "systemctl": """case $1 in get-default) echo graphical.target ;; is-active) exit 3 ;; esac
        case $* in *restart*mexico-tv | reboot) echo TAKEN OVER ;; esac""",
    "python3": """[ "$2" = venv ] || exit 0
        mkdir "$3/bin"
        printf '#!/bin/sh\\nexit ${PIP_STATUS:-0}' > "$3/bin/pip"
        printf '#!/bin/sh\\necho mexico "$@"' > "$3/bin/mexico"
        chmod +x "$3"/bin/*""",
    # It changes nothing with --offline. Only that may reach the real one.
    "nmcli": '[ "$1" = --offline ] && exec "$NMCLI" "$@"',
    "raspi-config": '[ "$2" != get_wifi_country ] || echo "${COUNTRY-PT}"',
    "update-alternatives": '[ "$1" != --list ] || printf "/fw/%s.bin\\n" standard minimal',
    **dict.fromkeys(["apt-get", "apt-cache", "useradd", "userdel", "chgrp", "sync"], ""),
}


@pytest.fixture
def install(tmp_path):
    (tmp_path / "bin").mkdir()
    for name, body in STAND_INS.items():
        program = tmp_path / "bin" / name
        program.write_text(f'#!/bin/sh\necho {name} "$@" >> {tmp_path}/calls\n{body}\n')
        program.chmod(0o755)

    def run(*arguments, stdin=subprocess.DEVNULL, **variables):
        path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
        env = {"PATH": path, "DESTDIR": str(tmp_path / "root"), **variables}
        command = [ROOT / "deploy" / "install.sh", *arguments]
        return subprocess.run(command, env=env, stdin=stdin, capture_output=True, text=True)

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
    assert not [*root.rglob("mexico*.service"), *root.rglob("*.path"), *root.glob("opt/*")]
    assert games.read_text() == "games"
    install("--purge")
    assert not games.exists()


@pytest.fixture
def keyboard():
    """A terminal at which one key has been pressed."""
    ours, theirs = os.openpty()
    yield lambda key: os.write(ours, key) and theirs
    os.close(ours)
    os.close(theirs)


def test_the_tv_takes_the_screen_only_after_the_link_and_a_key(install, keyboard, tmp_path):
    shown = install("--tv", stdin=keyboard(END_OF_INPUT)).stdout
    assert "press Enter" in shown
    assert "TAKEN OVER" not in shown
    assert install("--tv", stdin=keyboard(b"\n")).stdout.endswith("TAKEN OVER\n")
    assert install("--tv").stdout.endswith("mexico link\nTAKEN OVER\n")
    assert " cage xwayland " in (tmp_path / "calls").read_text()


def test_the_hotspot_is_one_option(install, keyboard, tmp_path, monkeypatch):
    nmcli = need(shutil.which("nmcli"), "NetworkManager's nmcli is not installed")
    root, calls = tmp_path / "root", tmp_path / "calls"
    told, profile = root / "etc/mexico-hotspot", root / PROFILE
    assert "has none" in install("--hotspot", NMCLI=nmcli).stderr
    (root / "sys/class/net/wlan0/wireless").mkdir(parents=True)
    assert "--country PT" in install("--hotspot", NMCLI=nmcli, COUNTRY="").stderr
    assert not (root / "opt").exists()

    shown = install("--hotspot", "--country", "dk", NMCLI=nmcli, COUNTRY="").stdout
    assert f"mexico link --wifi\nmexico link --host {HOTSPOT_ADDRESS}\n" in shown
    assert "TAKEN OVER" not in shown
    assert "do_wifi_country DK" in calls.read_text()
    assert "--set cyfmac43455-sdio.bin /fw/minimal.bin" in calls.read_text()
    assert [file.stat().st_mode & 0o777 for file in (told, profile)] == [0o640, 0o600]
    monkeypatch.setenv("MEXICO_HOTSPOT", str(told))
    own, settings = hotspot.installed(), ConfigParser()
    settings.read(profile)
    assert (settings["wifi"]["mode"], settings["wifi"]["ssid"]) == ("ap", own.name)
    assert (settings["wifi-security"]["psk"], len(own.password)) == (own.password, 12)
    assert settings["ipv4"]["address1"] == f"{HOTSPOT_ADDRESS}/24"

    assert install("--hotspot", stdin=keyboard(b"\n"), NMCLI=nmcli).stdout.endswith("TAKEN OVER\n")
    assert install().returncode == 0
    assert hotspot.installed() == own
    told.write_text("Bar\nshort\n")
    assert "8 to 63" in install("--hotspot", NMCLI=nmcli).stderr
    assert own.password in profile.read_text()
    assert install("--no-hotspot").returncode == 0
    assert not any(file.exists() for file in (told, profile))
    assert "--auto cyfmac43455-sdio.bin" in calls.read_text()


@pytest.mark.parametrize("wrong", ["--tv --purge", "--country PT", "--hotspot --country", "--vt"])
def test_wrong_options_change_nothing(install, tmp_path, wrong):
    assert wrong.split()[-1].strip("PT") in only_error(install(*wrong.split()))
    assert not (tmp_path / "root").exists()


def test_the_service_shuts_down_by_the_file_that_systemd_watches():
    service, watcher = (ROOT / "deploy" / name for name in ("mexico.service", "mexico-off.path"))
    (sign,) = re.findall(r"MEXICO_POWER_OFF=(/run/mexico/\S+)", service.read_text())
    assert f"PathExists={sign}\n" in watcher.read_text()
    assert "RuntimeDirectory=mexico\n" in service.read_text()
    assert "CapabilityBoundingSet=CAP_NET_BIND_SERVICE\n" in service.read_text()


def test_a_32_bit_system_is_told_what_to_do(install, tmp_path):
    done = install(ARCHITECTURE="armhf")
    assert done.returncode == 1
    assert "32-bit" in done.stderr
    assert not (tmp_path / "root").exists()


def test_systemd_accepts_the_units_and_finds_the_service_hardened(tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd-analyze is not installed")
    for unit in (*ROOT.glob("deploy/*.service"), *ROOT.glob("deploy/*.path")):
        text = unit.read_text()
        for program in (
            "/opt/mexico/current/bin/mexico",
            "/opt/mexico/tv-link.sh",
            "/usr/bin/cage",
            "/usr/bin/chvt",
        ):
            text = text.replace(program, "/bin/true")
        (tmp_path / unit.name).write_text(text)
    units = sorted(tmp_path.glob("mexico*"))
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
