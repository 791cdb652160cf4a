import http.server
import itertools
import threading
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.training.footage import Film
from tests.support import IMAGES, eventually, seeded
from vision import Frame, SourceError, open_source
from vision.capture import feed
from vision.capture.cameras import CameraInfo, list_cameras
from vision.capture.picamera import END, START, split_jpegs
from vision.capture.recording import recorded
from vision.capture.sources import public_name


def noise(seed):
    return np.random.default_rng(seed).integers(0, 255, (48, 64, 3), np.uint8)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(feed, "RETRY_EVERY_S", 0.05)
    monkeypatch.setattr(feed, "SILENT_FOR_S", 0.5)


def test_a_file_keeps_its_times_and_is_thinned_to_15_frames_a_second(tmp_path):
    path = Film("tests/1", fps=30).wait(0.99).reel.save(tmp_path / "ação 1.mp4")
    times = [frame.time for frame in open_source(str(path))]
    assert times == pytest.approx([frame / 15 for frame in range(15)], abs=0.01)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("63", "cannot open the camera 63"),
        ("gone.mp4", "no camera or video"),
        (__file__, "not a video"),
    ],
)
def test_a_bad_source_is_named(source, complaint):
    with pytest.raises(SourceError, match=complaint):
        next(open_source(source))


def test_a_streams_password_stays_out_of_messages():
    assert public_name("rtsp://ana:secret@bar.test/live?token=1") == "rtsp://bar.test/live"


def test_a_stream_gives_frames_until_it_stops():
    class Camera(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            jpeg = (IMAGES / "mexico.jpg").read_bytes()
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            for _ in range(40):
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(0.02)

    with http.server.HTTPServer(("127.0.0.1", 0), Camera) as camera:
        threading.Thread(target=camera.handle_request, daemon=True).start()
        frames = open_source(f"http://127.0.0.1:{camera.server_port}/")
        assert next(frames).picture.shape == (240, 320, 3)
        with pytest.raises(SourceError, match="stopped"):
            list(frames)


def test_only_the_newest_frame_is_kept():
    taken, sent = threading.Event(), []

    def camera(source):
        yield Frame(0, noise(0))
        taken.wait()
        yield from (Frame(number, noise(number)) for number in range(1, 9))
        sent.append("all")

    frames = iter(feed.Feed("0", camera))
    next(frames)
    taken.set()
    eventually(lambda: sent)
    assert [frame.time for frame in frames] == [8]


def test_a_missing_unplugged_or_frozen_camera_is_reported_and_comes_back():
    openings = itertools.count()

    def camera(source):
        opening = next(openings)
        if opening == 0:
            raise SourceError("missing")
        for number in itertools.count():
            if (opening, number) == (1, 10):
                raise SourceError("unplugged")
            yield Frame(number, noise(0 if opening == 2 else number))
            time.sleep(0.02)

    news = ("frames" if isinstance(item, Frame) else str(item) for item in feed.Feed("0", camera))
    story = [kind for kind, _ in itertools.islice(itertools.groupby(news), 6)]
    assert story == ["missing", "frames", "unplugged", "frames", "the camera 0 is frozen", "frames"]


def test_a_camera_that_hangs_is_reported():
    release = threading.Event()

    def camera(source):
        yield Frame(0, noise(0))
        release.wait()

    frames = iter(feed.Feed("0", camera))
    next(frames)
    assert "silent" in str(next(frames))
    release.set()


def test_the_ribbon_camera_is_listed_and_read(ribbon_camera, reader):
    ribbon_camera(frames=3)
    assert CameraInfo("picamera", "ribbon camera imx708") in list_cameras()
    frames = open_source("picamera")
    assert [reader.read(next(frames).picture).roll for _ in range(3)] == [21] * 3
    with pytest.raises(SourceError, match="check its cable"):
        next(frames)


def test_without_rpicam_vid_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SourceError, match="apt install"):
        next(open_source("picamera"))


plain_bytes = st.binary(max_size=12).map(lambda data: data.replace(b"\xff", b"\xff\0"))


@seeded
@given(st.lists(st.tuples(plain_bytes, st.booleans(), plain_bytes)), st.integers(1, 9))
def test_jpegs_are_found_wherever_the_pipe_is_cut(parts, size):
    jpegs = [START + b"\xe0" + body + END for _, _, body in parts]
    stream = b"".join(
        rubbish + START * half_frame + jpeg
        for (rubbish, half_frame, _), jpeg in zip(parts, jpegs, strict=True)
    )
    assert list(split_jpegs(stream[at : at + size] for at in range(0, len(stream), size))) == jpegs


@seeded
@given(st.lists(st.lists(st.sampled_from(b"\xff\xd8\xd9\0")).map(bytes)))
def test_any_bytes_give_only_what_looks_like_a_jpeg(chunks):
    assert all(jpeg.startswith(START) and jpeg.endswith(END) for jpeg in split_jpegs(chunks))


def test_cameras_are_listed_by_lasting_names(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.platform", "linux")
    devices = {"video0": ("Webcam", 0), "video1": ("Webcam", 1), "video10": ("bcm2835-codec", 0)}
    for device, (name, index) in devices.items():
        folder = tmp_path / "sys/class/video4linux" / device
        folder.mkdir(parents=True)
        (folder / "name").write_text(f"{name}\n")
        (folder / "index").write_text(f"{index}\n")
    (tmp_path / "dev/v4l/by-id").mkdir(parents=True)
    (tmp_path / "dev/v4l/by-id/usb-Webcam-video-index0").symlink_to("../../video0")
    assert list_cameras(tmp_path) == [
        CameraInfo("/dev/v4l/by-id/usb-Webcam-video-index0", "Webcam")
    ]


def test_a_recording_keeps_uneven_times_and_overwrites_nothing(tmp_path):
    path, frames = tmp_path / "seen.mp4", [Frame(time, noise(0)) for time in (7, 7.2, 8, 9)]
    assert len(list(recorded(frames, path))) == 4
    assert list(open_source(str(path)))[-1].time == pytest.approx(2, abs=0.07)
    with pytest.raises(SourceError, match="exists"):
        next(recorded(frames, path))
