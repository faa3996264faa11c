"""The left pane: one campaign at a time, with its characters and its pages, and the search."""
