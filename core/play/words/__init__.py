"""Changes and log entries, put into words."""
