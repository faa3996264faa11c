"""Markdown in Qt's text widgets."""
