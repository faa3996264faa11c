"""What the log stores."""
