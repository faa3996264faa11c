"""Portraits and other stored pictures."""
