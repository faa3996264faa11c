"""Sheets on paper: one layout for every game, its PDF, and the dialog that previews and prints it."""
