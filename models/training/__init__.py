"""Renders dice, trains the two networks and exports them: `python -m models.training`."""
