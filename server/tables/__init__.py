"""Commands, a table with its game, and a table's camera."""
