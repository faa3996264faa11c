"""What several Kids play together: Extended Trouble, contests and the Lead pool."""
