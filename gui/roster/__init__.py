"""The list of campaigns and characters."""
