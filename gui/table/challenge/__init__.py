"""The board of IMPACT's Challenges."""

from gui.table.challenge.gm import GmPanel as gm_panel
from gui.table.challenge.public import PublicPanel as public_panel

__all__ = ["gm_panel", "public_panel"]
