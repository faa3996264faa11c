"""The parts of the players' screen. They are given public values alone."""
