"""Scenes, game sessions and Mysteries."""
