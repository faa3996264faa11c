"""Where the caret goes when Undo or Redo changes an input's text."""

from core.model.prose.texts import shared_ends

_REMEMBERED = 1000


class Carets:
    """The caret's last place in each text that an input has held. Places count UTF-16 units, as Qt's do."""

    def __init__(self) -> None:
        self._places: dict[int, int] = {}

    def remember(self, text: str, place: int) -> None:
        self._places[hash(text)] = place
        if len(self._places) > _REMEMBERED:
            del self._places[next(iter(self._places))]

    def place_in(self, text: str, former: str) -> int:
        """In a text never edited here, it is the end of what differs from the `former` one."""
        changed = text[: len(text) - shared_ends(text, former)[1]]
        return self._places.get(hash(text), len(changed.encode("utf-16-le", "surrogatepass")) // 2)
