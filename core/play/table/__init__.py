"""What the GM does at the table, outside a roll."""
