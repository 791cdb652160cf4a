import re

import cv2
from playwright.sync_api import expect

from benchmarks.serving import MAIN, Server, free_port
from models.training.footage import Film
from tests.server.browser.steps import tap
from tests.support import IMAGES, eventually, scores

FPS = 30  # Chromium plays an MJPEG file at this rate


def test_a_phone_joins_takes_over_and_puts_a_roll_on_the_scorecard(tmp_path, launch, visit):
    film = Film("tests/6", fps=FPS).wait(1.5).throw(6, 4).wait(3).pick_up()
    clip = tmp_path / "table.mjpeg"
    clip.write_bytes(
        b"".join(cv2.imencode(".jpg", frame)[1].tobytes() for _, frame in film.reel.frames())
    )
    fake = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with (
        Server(tmp_path, "--https-port", free_port(), "--players", "Ana,Rui") as server,
        launch(*fake, f"--use-file-for-fake-video-capture={clip}") as browser,
    ):
        key = server.call("GET", f"{MAIN}/lobby").json["key"]
        page = visit(server, "/t/main/camera", key, browser=browser)
        expect(page.locator("body")).to_contain_text("iPhone")
        expect(page.locator("#go")).to_have_attribute("href", re.compile("^https:"))
        server.call("POST", f"{MAIN}/frames?sender=another", (IMAGES / "empty.jpg").read_bytes())
        page.get_by_role("link", name="Start the camera").click()
        tap(page, "Take over")
        expect(page.locator("#stand")).to_have_text("Stand on 64", timeout=60_000)
        assert page.url.startswith("https:")
        assert server.state()["game"]["rolls"][0]["source"] == "camera"

        page.context.set_offline(True)
        eventually(lambda: server.state()["camera"]["state"] == "lost")
        page.context.set_offline(False)
        eventually(lambda: server.state()["camera"]["kind"] == "phone")
        tap(page, "Stop this camera")
        expect(page.locator("#camera-status")).to_have_text("No camera")
        assert {score[-2:] for score in scores(server.state())} == {"64"}
