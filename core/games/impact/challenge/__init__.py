"""Challenges: their cards, the moves that outcomes earn, and how they end."""
