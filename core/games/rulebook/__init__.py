"""Turns what a rulebook says into a game."""
