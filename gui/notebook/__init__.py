"""A campaign's notebook and a character's diary: their tree, a page, and its editor."""
