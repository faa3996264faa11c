"""What the window's tests are repeated over. `CARTABLE_ALL_LAYOUTS=1` leaves nothing out."""

import os

from core.games import BUILT_IN

ALL_LAYOUTS = bool(os.environ.get("CARTABLE_ALL_LAYOUTS"))
# The Flood has the Loop's panels. A test of a game's own words, fields or rules takes every game instead.
PANEL_GAMES = tuple(one for one in BUILT_IN.ids if ALL_LAYOUTS or one != "flood")
