"""Draws the fields that a game describes."""
