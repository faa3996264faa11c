"""Merging two copies of a value, from the version that they share."""
