"""The reader's ONNX files. `models.training` makes them and is never imported at run time."""
