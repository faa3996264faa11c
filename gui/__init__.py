"""The window. It holds no rule and no SQL."""
