"""What a file's rules would change in the library."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from core.exchange.cartable.format import FileContents
from core.exchange.merge.choices import DocumentMerge, MergeChoice
from core.exchange.merge.comparison import Comparison, MergeGroup
from core.model.changes import Patch, patches_between
from core.model.definition import Definition
from core.model.documents import Rulebook
from core.model.kinds import RULEBOOK
from core.model.values import plain_fields
from core.play.rulebooks import Holder, changes_nothing, named_by_id, storing, title_of
from core.workspace import Workspace


class RulesGroup(MergeGroup, frozen=True, kw_only=True):
    """The lines about a holder's rules, which may have no document here yet."""

    store: Callable[[Definition], tuple[Patch, ...]]

    def patches(self, chosen: Collection[MergeChoice] | None) -> tuple[Patch, ...]:
        assert self.merge
        ours, result = self.merge.ours, self.merge.theirs if chosen is None else self.merge.result(chosen)
        assert RULEBOOK.holds(ours)
        assert RULEBOOK.holds(result)
        return () if result.rules == ours.rules else self.store(result.rules)


def receiving(workspace: Workspace, holder: Holder, definition: Definition) -> tuple[Patch, ...]:
    """The patches that give the holder a file's rules. Rules that change nothing need no document."""
    return storing(workspace, holder, None if changes_nothing(definition) else definition)


def compare_alone(workspace: Workspace, contents: FileContents, theirs: Rulebook) -> Comparison:
    """A TOML file replaces the rules that its id names. If it names none, or several, it is added."""
    found = [one for one in named_by_id(workspace, theirs.rules.id) if one.game == theirs.game]
    if len(found) != 1:
        return Comparison(contents=contents, known=None, certain=patches_between(None, theirs))
    ours = found[0]
    name = ours.name if ours.rules.name == theirs.rules.name else theirs.name
    theirs = replace(ours, name=name, rules=theirs.rules)
    merge = DocumentMerge(workspace.games, plain_fields(ours), ours, theirs, trusted=True)
    group = MergeGroup(title_of(ours), merge, has_players=False)
    return Comparison(
        contents=replace(contents, rulebook=theirs),
        known=ours,
        parts=(group,) if group.lines else (),
        our_time=workspace.updated(RULEBOOK, ours.id),
    )
