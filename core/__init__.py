"""Cartable's rules and storage. Nothing here imports Qt."""

__version__ = "2.0.0"
