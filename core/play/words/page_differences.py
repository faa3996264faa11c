"""Puts a change to a page into words."""

from core.model.changes import Patch
from core.model.forms.fields import Toggle
from core.model.markdown import links
from core.model.markdown.display import plain_text
from core.model.text import DisplayText, tr
from core.play.notebook.notebook import CATEGORIES
from core.play.notebook.page_editing import TEXTS

_TICKS: dict[str, DisplayText] = {
    "known": tr("Players know this page"),
    "shared": tr("Shared with the GM"),
    "finished": tr("Played to its end"),
}


def page_change(patch: Patch) -> tuple[DisplayText, DisplayText, DisplayText] | None:
    """The label of what changed, and its value before and after. None for any other field."""
    name, values = str(patch.path[0]) if patch.path else "", (patch.before, patch.after)
    old: DisplayText
    new: DisplayText
    if label := next((label for text, label in TEXTS.items() if text == name), ""):
        old, new = (plain_text(str(value)) for value in values)
        if old == new:
            # Only headings, emphasis or links have changed: their marks show how.
            old, new = (links.rewritten(str(value), lambda _, words: f"[[{words}]]") for value in values)
    elif name == "category":
        label = tr("Kind of page")
        old, new = (next((word for one, word in CATEGORIES.items() if one == value), "") for value in values)
    elif label := _TICKS.get(name, ""):
        old, new = (Toggle(path=(name,), label=label, value=bool(value)).shown() for value in values)
    elif name == "picture":
        label, old = tr("Picture"), tr("a picture") if patch.before else ""
        new = (tr("another picture") if old else tr("a picture")) if patch.after else ""
    else:
        return None
    return label, old, new
