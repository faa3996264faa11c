"""Rolling dice."""

REPEAT_KEY = "F4"
