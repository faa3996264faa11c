"""The kinds of field that only the rules' editor has."""

from core.model.forms.fields import ActionButton, Choice, Field, Group, Number, Picker, TextBox
from core.model.text import DisplayText
from core.model.values import Path
from core.play.rules_form.wording import Wording
from core.rules.roll import Tone


class Sentence(Group, frozen=True, kw_only=True):
    """Controls and words that read as a sentence, and wrap like one. Its `advice` is a fault."""

    # It belongs to the sentence above.
    indented: bool = False
    # Besides those of its controls, the paths whose faults it tells.
    covers: tuple[Path, ...] = ()
    mend: ActionButton | None = None


class Words(Field, frozen=True, kw_only=True):
    """Its label, between the controls of a sentence."""

    muted: bool = False


class NameBox(TextBox, frozen=True, kw_only=True):
    tone: Tone = "plain"
    # It heads the lines below.
    strong: bool = False


class FormulaBox(TextBox, frozen=True, kw_only=True):
    wording: Wording
    # It takes the rest of its line. Otherwise it is as wide as its text.
    wide: bool = False
    wrong: bool = False


class Handle(Number, frozen=True, kw_only=True):
    """Moves an item in its list. Its value is the item's place."""


class Tool(Field, frozen=True, kw_only=True):
    """An icon at the end of a sentence. A click gives it True."""

    # For one that unfolds something: whether that is shown.
    unfolded: bool | None = None


class Menu(Picker, frozen=True, kw_only=True):
    """A button that offers commands. It is given the id of the one that is picked."""

    # The title of a question. With one, it is given that id and then the name that was typed.
    asks: DisplayText = ""


class Swatches(Choice, frozen=True, kw_only=True):
    """Each option's id is a colour."""
