"""Markdown as a flat list of blocks, which the screen, the editor and paper all draw."""
