"""Webcams, ribbon cameras, streams, snapshots and files, as timed frames."""
