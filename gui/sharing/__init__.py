"""A campaign that is shared through a folder: setting it up, joining it, and keeping it in step."""
