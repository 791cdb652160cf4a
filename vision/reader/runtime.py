"""Opens the shipped ONNX files."""

import os
from importlib import resources
from pathlib import Path
from typing import Any

from ..errors import VisionError

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at import

import onnxruntime


def open_network(name: str, threads: int, folder: Path | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 3
    # Spinning threads would keep a core busy between frames.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    file = (folder or resources.files("models")) / f"{name}.onnx"
    try:
        return onnxruntime.InferenceSession(file.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise VisionError(f"the model {file} is missing or damaged: install again") from error
