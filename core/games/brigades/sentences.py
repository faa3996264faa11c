"""What happens in play, in sentences."""

from core.rules.sentences import Sentences

SENTENCES = Sentences()
