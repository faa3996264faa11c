"""A map in the window: its picture, its pins, and their list."""
