import os
import sys

import cv2
import pytest

from benchmarks.serving import Server
from tests.support import IMAGES
from vision import Reader

cv2.setNumThreads(1)

# It follows rpicam-vid's documentation: with these options, JPEGs on standard output without end.
RPICAM_VID = """#!{python}
import sys, time
options = " ".join(sys.argv[1:])
if options == "--list-cameras":
    print("Available cameras\\n-----------------")
    print("0 : imx708 [4608x2592 10-bit RGGB] (/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a)")
    sys.exit()
if not all(needed in options for needed in ("-n", "-t 0", "--codec mjpeg", "-o -")):
    sys.exit("not the documented options")
for frame in range({frames}):
    sys.stdout.buffer.write(open({picture!r}, "rb").read())
    sys.stdout.buffer.flush()
    time.sleep(0.03)
"""


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def ribbon_camera(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the ribbon camera is the Pi's")

    def install(frames=100_000):
        program, picture = tmp_path / "rpicam-vid", str(IMAGES / "mexico.jpg")
        program.write_text(RPICAM_VID.format(python=sys.executable, frames=frames, picture=picture))
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install
