"""The form in which a table edits its rules."""
