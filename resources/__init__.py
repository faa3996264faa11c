"""Icons, translations, the games’ content and rules pages, and the users’ manual."""

from pathlib import Path

# Not importlib.resources: its import alone would show in the start-up time.
FOLDER = Path(__file__).parent
