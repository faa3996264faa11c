"""The panels of Tales from the Loop."""
