"""The guide to making a character, drawn from what its game describes."""
