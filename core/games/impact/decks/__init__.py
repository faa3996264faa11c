"""The three decks, the hands, and playing a card."""
