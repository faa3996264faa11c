"""Runs a game's actions, asking their questions first."""
