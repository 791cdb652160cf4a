import json

import cv2
import ifaddr
import numpy as np
import pytest

from benchmarks.serving import MAIN, Server
from server.cli.options import last_address
from server.system.network import own_addresses
from tests.support import mexico, only_error

# As ifaddr gives them: a name or description, an address, and on Windows a second name.
WINDOWS_CLUTTER = [
    ("Hyper-V Virtual Ethernet Adapter", "172.20.48.1/20", "vEthernet (WSL)"),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24", "Ethernet 2"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.10.1/24", "VMware Network Adapter"),
    ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1/24", "Local Area Connection* 2"),
    ("WireGuard Tunnel", "10.2.0.2/24", "work"),
    ("TAP-Windows Adapter V9", "10.8.0.6/24", "Local Area Connection"),
    ("Some Maker's Adapter", "10.9.0.6/32", "Ethernet 3"),
    ("Intel(R) Wireless-AC 9560", "169.254.3.3/16", "Wi-Fi 2"),
]
UNIX_CLUTTER = [
    *(("lo", "127.0.0.1/8"), ("docker0", "172.17.0.1/16"), ("br-1f2e", "172.18.0.1/16")),
    *(("vboxnet0", "192.168.56.1/24"), ("wg0", "10.2.0.2/24"), ("utun4", "10.8.0.6/24")),
    *(("bridge100", "192.168.64.1/24"), ("lxdbr0", "10.1.1.1/24"), ("ztabc", "10.147.1.9/24")),
    ("ts0", "100.101.1.9/24"),
]
WIFI = "192.168.178.23"


@pytest.fixture
def plug(monkeypatch):
    def adapter(name, address, shown=None):
        ip, prefix = address.split("/")
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(prefix), shown or name)])

    return lambda *rows: monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [adapter(*row) for row in rows]
    )


@pytest.mark.parametrize(
    ("clutter", "names"),
    [
        (WINDOWS_CLUTTER, ["Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"]),
        (WINDOWS_CLUTTER, ["Broadcom NetXtreme Gigabit Ethernet", "Ethernet"]),
        ([*WINDOWS_CLUTTER, ("Realtek GbE", "10.0.0.5/24", "Ethernet")], ["MT7921", "WLAN"]),
        ([*UNIX_CLUTTER, ("eth0", "10.0.0.5/24")], ["wlp3s0"]),
        ([*UNIX_CLUTTER, ("en7", "10.0.0.5/24")], ["en0"]),
        (UNIX_CLUTTER, ["enp0s31f6"]),
        (UNIX_CLUTTER[:4], ["br0"]),
    ],
)
def test_the_network_that_phones_are_on_comes_first(plug, clutter, names):
    plug(*clutter, (names[0], f"{WIFI}/24", *names[1:]))
    assert own_addresses()[0] == WIFI


def decoded(answer):
    picture = cv2.imdecode(np.frombuffer(answer.data, np.uint8), cv2.IMREAD_COLOR)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def test_the_host_chooses_an_adapter_and_the_codes_follow_it(box, plug):
    def named():
        return decoded(box.call("GET", f"{MAIN}/code.png", Host="192.168.56.1")).split(":")[1][2:]

    plug(("wlan0", f"{WIFI}/24"), ("eth0", "10.0.0.5/24"))
    assert box.call("PUT", "/api/host/address", {"adapter": "eth9"}).status_code == 404
    assert box.call("PUT", "/api/host/address", {"adapter": "eth0"}).json["adapter"] == "eth0"
    assert named() == last_address(box.folder).for_guests() == "10.0.0.5"
    plug(("wlan0", f"{WIFI}/24"), ("eth0", "10.0.0.6/24"))
    assert named() == "10.0.0.6"
    plug(("wlan0", f"{WIFI}/24"))
    assert WIFI in box.get(f"{MAIN}/lobby")["join"]
    assert box.call("PUT", "/api/host/address", {"adapter": None}).json["adapter"] is None


def test_the_choice_outlasts_a_restart(tmp_path):
    last = {"host": "0.0.0.0", "port": 80, "https_port": None, "adapter": "eth0"}
    (tmp_path / "address.json").write_text(json.dumps(last))
    with Server(tmp_path) as server:
        assert server.call("GET", "/api/host/machine").json["adapter"] == "eth0"
    assert json.loads((tmp_path / "address.json").read_text())["adapter"] == "eth0"


def test_the_hotspots_code_is_given_while_it_is_on(box, plug, tmp_path, monkeypatch):
    assert "no hotspot" in only_error(mexico("link", "--wifi"))
    (tmp_path / "hotspot").write_text("Zé; Bar\nsecret:12\n", encoding="utf-8")
    monkeypatch.setenv("MEXICO_HOTSPOT", str(tmp_path / "hotspot"))
    plug(("wlan0", f"{WIFI}/24"))
    assert box.get(f"{MAIN}/wifi") == {"hotspot": None}
    assert box.call("GET", f"{MAIN}/wifi.png").status_code == 404

    plug(("eth0", f"{WIFI}/24"), ("wlan0", "10.42.0.1/24"))
    assert box.get(f"{MAIN}/wifi") == {"hotspot": {"name": "Zé; Bar", "password": "secret:12"}}
    code = r"WIFI:T:WPA;S:Zé\; Bar;P:secret\:12;;"
    assert decoded(box.call("GET", f"{MAIN}/wifi.png")) == code
    assert mexico("link", "--wifi", "--plain").stdout == f"{code}\n"
    assert "//10.42.0.1:" in box.get(f"{MAIN}/lobby")["join"]
