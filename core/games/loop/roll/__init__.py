"""A roll: its form, its pool, its steps, its odds and what follows from it."""
