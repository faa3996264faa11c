"""A campaign's notebook and a character's diary."""
