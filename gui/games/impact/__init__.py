"""The board of IMPACT's Challenges."""
