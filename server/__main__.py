"""`python -m server` is the `mexico` command."""

from .cli import main

main()
