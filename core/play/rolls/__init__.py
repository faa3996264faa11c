"""Making a roll, and correcting it."""
