"""What happens in play, in sentences."""

from core.games.loop.variant import Variant
from core.rules.sentences import Sentences


def sentences(variant: Variant) -> Sentences:
    return Sentences()
