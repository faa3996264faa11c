"""The log's entries: making them, writing in them, and who may see them."""
