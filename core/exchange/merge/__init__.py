"""Merges a file with the copy that the library already has."""
