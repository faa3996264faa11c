"""`cartable-cli`: odds, quick rolls and the library, with no window."""

from core.cli.main import main

__all__ = ["main"]
