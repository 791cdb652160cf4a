def test_only_an_installed_box_can_be_shut_down(box, tmp_path, monkeypatch):
    sign = tmp_path / "run" / "power-off"
    for name in ("", str(sign)):
        monkeypatch.setenv("MEXICO_POWER_OFF", name)
        assert not box.get("/api/host/machine")["can_shut_down"]
        assert box.call("POST", "/api/host/shutdown").json["code"] == "cannot_shut_down"

    sign.parent.mkdir()
    assert box.get("/api/host/machine")["can_shut_down"]
    assert box.call("POST", "/api/host/shutdown", key=box.key_of()).status_code == 403
    assert not sign.exists()
    assert [box.call("POST", "/api/host/shutdown").status_code for _ in range(2)] == [200, 200]
    assert sign.exists()
