"""The other screens, and what holds for all of them."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.serving import KEY, MAIN, Server
from tests.server.browser.steps import from_menu, pick, tap
from tests.support import IMAGES, ROOT, eventually, need

LONG_NAMES = [f"{letter}aximiliane von Hohenzol" for letter in "MWBDGHKNRS"]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OVERFLOWING = """() => [...document.querySelectorAll("html, main, #game, #seats")]
    .filter((p) => p.scrollHeight > p.clientHeight + 1 || p.scrollWidth > p.clientWidth + 1)
    .map((part) => part.id || part.tagName)"""


def test_the_host_manages_tables_rules_players_and_data(server, visit):
    server.start_game("Anna", "Rui", lives=1)
    server.play("21 31")
    page = visit(server, "/host", KEY)
    page.get_by_label("New table").fill("Terraço")
    tap(page, "Add")
    card = page.locator("article", has_text="Terraço")
    card.get_by_text("House rules").click()
    card.get_by_label("On a tie").select_option("roll_off")
    eventually(lambda: server.state("Terra%C3%A7o")["settings"]["rules"]["tie"] == "roll_off")
    page.get_by_label("New name").fill("Ana")
    tap(page, "Rename")
    expect(page.locator("[name=player] option")).to_have_text(["Ana", "Rui"])
    with page.expect_download() as download:
        tap(page, "Export JSON")
    assert json.loads(download.value.path().read_text())["games"][0]["winner"] == "Ana"
    card.get_by_role("link", name="Scorecard").click()
    from_menu(page, "Rules")
    expect(page.locator("#rules")).to_contain_text("Tied players throw once each")


def test_the_host_drags_a_play_area(tmp_path, ribbon_camera, visit):
    ribbon_camera()
    with Server(tmp_path / "data", "--camera", "picamera") as server:
        page = visit(server, "/host", KEY)
        tap(page, "Play area")
        expect(page.locator("#area-view img")).to_have_js_property("naturalWidth", 320)
        box = page.locator("#area-view").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 4)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] + 5, box["y"] + box["height"] * 3 / 4)
        page.mouse.up()
        tap(page, "Save")
        expect(page.locator("#area")).to_be_hidden()
        assert server.state()["settings"]["area"] == pytest.approx([0.5, 0.25, 0.5, 0.5], abs=0.01)


def test_a_past_game_is_opened_and_corrected_and_the_ranking_follows(server, table_key, visit):
    server.start_game("Ana", "Rui", lives=1)
    server.play("54. 31")
    server.start_game("Ana", "Rui")
    page = visit(server, "/t/main/games", table_key)
    page.get_by_text("Ana wins!").click()
    tap(page, "Rui, 31")
    pick(page, 2, 1)
    expect(page.locator("#games")).to_contain_text("Rui wins!")
    from_menu(page, "Ranking")
    expect(page.locator("#ranking li").first).to_contain_text("Rui1 game · 1 win · 1 Mexico")


@pytest.mark.parametrize("locale", ["de", "pl", "ja"])
def test_ten_long_names_need_no_scrolling(server, table_key, visit, locale):
    server.start_game(*LONG_NAMES, lives=9)
    server.call("PATCH", f"{MAIN}/settings", {"confirm_all": True, "odds": True})
    server.play("31 32 54 41 42 43 65")
    phone = visit(server, key=table_key, locale=locale)
    tv = visit(server, "/t/main/tv", table_key, tv=True, locale=locale)
    server.call("POST", f"{MAIN}/photo", (IMAGES / "white-3.jpg").read_bytes())
    expect(phone.locator("#prompt .keepsake")).to_be_visible()
    expect(tv.locator("#join-code")).to_be_visible()
    assert phone.evaluate(OVERFLOWING) == tv.evaluate(OVERFLOWING) == []
    sizes = [button.bounding_box() for button in phone.locator("button:visible").all()]
    assert min(min(size["width"], size["height"]) for size in sizes) >= 40


@pytest.mark.parametrize("light", ["false", "true"])
def test_axe_finds_nothing_serious(server, visit, light):
    need(AXE.exists(), "axe-core is missing: npm install --no-save axe-core")
    page = visit(server, key=KEY, before=f"localStorage.setItem('mexico.light', '{light}')")

    def check(ready):
        expect(page.locator(ready).first).to_be_visible()
        page.evaluate(f"window.axe ? null : (() => {{ {AXE.read_text(encoding='utf-8')} }})()")
        found = page.evaluate("axe.run()")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], ready

    check("#setup")
    server.start_game("Ana", "Rui", lives=1)
    server.play("21 31")
    server.start_game("Ana", "Rui", "Eva", lives=1)
    server.play("21 66 31 32 54. 41")
    check("#hand-over")
    for opener, sheet in (
        ("Enter roll", "#picker"),
        ("History", "#history"),
        ("No camera", "#camera"),
        ("Menu", "#menu"),
    ):
        tap(page, opener)
        check(sheet)
        page.keyboard.press("Escape")
    screens = {
        "tv": ".seat",
        "rules": "#rules li",
        "ranking": "#ranking li",
        "games": "details",
        "camera": "h1",
    }
    for name, ready in screens.items():
        page.goto(f"http://bar.test:{server.port}/t/main/{name}")
        check(ready)
    page.goto(f"http://bar.test:{server.port}/host")
    check("article")
