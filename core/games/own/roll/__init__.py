"""The roll of a table's own game: playing it, showing it, and its exact odds."""
