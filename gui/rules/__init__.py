"""The page on which a table edits its rules."""
