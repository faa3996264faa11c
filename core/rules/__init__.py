"""What a game provides, and what its rules are written with: tables, rolls, dice and odds."""
