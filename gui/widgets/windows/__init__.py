"""Dialogs, and what a window shows over or under its contents."""
