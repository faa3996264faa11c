"""The GM's table, and the players' screen."""
