"""Panels that belong to one game."""
