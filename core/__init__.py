"""Cartable's rules and storage. Nothing here imports Qt."""

__version__ = "1.0.0"
