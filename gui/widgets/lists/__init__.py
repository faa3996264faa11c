"""What lists and trees share."""
