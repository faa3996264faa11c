"""How a game tells, in whole sentences, what happens in play."""

from msgspec import Struct


class Sentences(Struct, frozen=True, kw_only=True):
    """What a game leaves out gets a general sentence."""
