"""Playing cards, as a game describes them to be drawn."""

from msgspec import Struct

from core.model.forms.fields import ActionButton, Note
from core.model.text import DisplayText, excerpt, join


class CardPicture(Struct, frozen=True, kw_only=True):
    id: str
    kind: DisplayText
    # They tell the kinds apart. The colour is dark enough for white text.
    symbol: str
    colour: str
    name: str = ""
    text: str = ""
    # What this kind of card does.
    hint: DisplayText = ""
    # Offered when the card is clicked.
    actions: tuple[ActionButton, ...] = ()

    @property
    def title(self) -> DisplayText:
        name = excerpt(self.name, 200)
        return join((self.kind, "" if name == str(self.kind) else name))


class Cards(Note, frozen=True, kw_only=True):
    """Drawn as cards on a screen. Paper and Markdown give `value`, which lists them."""

    cards: tuple[CardPicture, ...]
