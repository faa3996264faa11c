"""Widgets in which a value is typed or picked."""
