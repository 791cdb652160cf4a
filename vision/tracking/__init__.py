"""From frames to throws, each exactly once."""
