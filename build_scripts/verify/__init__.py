"""`tasks.py verify`: runs what is in dist/ as a player would."""
