"""Keeps hidden, through an import, what the players do not see now."""

from msgspec.structs import replace

from core.exchange.merge.choices import DocumentMerge, MergeChoice
from core.model.changes import patches_between
from core.model.documents import Campaign, Character, EditedDocument, Page
from core.model.text import tr
from core.play.recovery.restoring import without_telling_more


def _telling_no_more(now: EditedDocument, theirs: EditedDocument) -> EditedDocument:
    theirs = without_telling_more(now, theirs, isinstance(now, Page) and now.campaign is not None)
    if isinstance(now, Character) and isinstance(theirs, Character):
        return replace(theirs, npc=now.npc or theirs.npc)
    if isinstance(now, Page) and isinstance(theirs, Page):
        return replace(theirs, shared=now.shared and theirs.shared)
    return theirs


def replacement(merge: DocumentMerge) -> EditedDocument:
    """The file's copy, but telling players no more than the lines that are suggested do."""
    return _telling_no_more(merge.result([line for line in merge.lines if line.ticked]), merge.theirs)


def without_guessed_reveals(merge: DocumentMerge) -> tuple[MergeChoice, ...]:
    """Its lines. One that shows what is hidden is suggested only if a shared version says that it is news."""
    guesses = [line for line in merge.lines if line.ticked and line.status == "unsure"]
    if not guesses:
        return merge.lines
    ours, theirs = merge.ours, merge.theirs
    # A new title or a new clock was never hidden.
    secret_clocks = isinstance(ours, Campaign) and any(clock.secret for clock in ours.clocks)
    reveals = {patch.path for patch in patches_between(_telling_no_more(ours, theirs), theirs)}
    reveals = {path for path in reveals if path[0] != "titles" and (path[0] != "clocks" or secret_clocks)}
    return tuple(
        replace(line, ticked=False, remark=tr("hidden from the players here"))
        if line in guesses and any(patch.path in reveals for patch in line.difference.patches)
        else line
        for line in merge.lines
    )
