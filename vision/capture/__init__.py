"""Webcams, ribbon cameras, streams, snapshots and files, as timed frames."""

import os

# OpenCV reads some of these as it is imported.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # we name each fault ourselves
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # or Windows takes 12 s
