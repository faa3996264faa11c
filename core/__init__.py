"""Cartable's rules and storage. Nothing here imports Qt."""

__version__ = "3.0.0"
