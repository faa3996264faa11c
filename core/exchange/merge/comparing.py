"""Compares a file with the library, document by document, and decides which lines to suggest."""

from contextlib import suppress
from functools import partial
from itertools import product

from msgspec.structs import replace

from core.exchange.cartable.format import FileContents
from core.exchange.cartable.lineage import Lineage
from core.exchange.cartable.parts import CONTENTS, PARTS, RULES, Fields, contents_part, parts_of
from core.exchange.cartable.rules import rules_as_shared
from core.exchange.cartable.writer import campaign_time, full_log, listed_ids, owned_ids, owned_kinds
from core.exchange.merge.bases import BaseFinder
from core.exchange.merge.choices import (
    DocumentMerge,
    MergeChoice,
    MergeDifference,
    Status,
    choice,
    differences_between,
    too_late,
)
from core.exchange.merge.comparison import Comparison, MergeGroup
from core.exchange.merge.hidden import without_guessed_reveals
from core.exchange.merge.home import accepted_from, home_lines
from core.exchange.merge.log import LogMerge
from core.exchange.merge.matching import FOUNDRY_ACTOR, with_library_ids
from core.exchange.merge.membership import joining, leaving
from core.exchange.merge.rules import RulesGroup, compare_alone, receiving
from core.exchange.merge.unlisted import seems_older
from core.model.changes import Key, Patch, patches_between, patches_of
from core.model.definition import OWN_GAME
from core.model.documents import (
    AnyCampaign,
    AnyCharacter,
    Campaign,
    Character,
    EditedDocument,
    Page,
    Rulebook,
    shown_name,
)
from core.model.kinds import CAMPAIGN, CHARACTER, kind_of
from core.model.log.entry import AnyEntry
from core.model.merge.shared_versions import SharedVersion
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import DisplayText, join, tr, trn
from core.model.values import Json, plain, plain_fields
from core.play.notebook.maps import page_names
from core.play.roster.players_copy import runs_campaign
from core.play.rulebooks import Holder, by_the_book, title_of
from core.storage.codec import to_document
from core.storage.errors import Unreadable
from core.storage.library import LogScope
from core.workspace import Workspace

# Past this many, the new pages of a file are one line.
_MOST_NEW_PAGES = 30


def compare(
    workspace: Workspace, contents: FileContents, progress: Progress = ignore_progress, by_name: bool = False
) -> Comparison:
    """With `by_name`, a character whose file has no id is compared with the only one of that name."""
    if isinstance(contents.main, Rulebook):
        return compare_alone(workspace, contents, contents.main)
    contents = with_library_ids(workspace, contents, progress, by_name)
    if contents.from_home:
        ours = workspace.find(CHARACTER, contents.main.id)
        if ours and runs_campaign(workspace, home_of(workspace, ours)):
            contents = accepted_from(workspace, contents, ours.id)
        elif contents.log:
            note = tr("Its rolls were left out: the character is in no campaign that is run here.")
            contents = replace(contents, log=(), notes=(*contents.notes, note))
    return _Comparer(workspace, contents, progress).run()


def home_of(workspace: Workspace, character: AnyCharacter) -> str | None:
    """Its campaign, unless that is gone or in the bin."""
    return next((header.id for header in workspace.campaigns() if header.id == character.campaign), None)


def _mapping(value: Json, name: str) -> Fields:
    found = value.get(name) if isinstance(value, dict) else None
    return found if isinstance(found, dict) else {}


def _is_private(document: EditedDocument) -> bool:
    return isinstance(document, Page) and bool(document.character) and not document.shared


def _added_gm_notes(ours: AnyCharacter, notes: str) -> tuple[Patch, ...]:
    """Only a Foundry VTT Kid comes alone with some. They are added to the GM's own."""
    new = [paragraph for paragraph in notes.split("\n\n") if paragraph not in ours.gm_notes]
    return patches_between(ours, replace(ours, gm_notes="\n\n".join(filter(None, (ours.gm_notes, *new)))))


class _Comparer:
    def __init__(self, workspace: Workspace, contents: FileContents, progress: Progress) -> None:
        self._workspace, self._contents, self._progress = workspace, contents, progress
        for definition in contents.rule_versions.values():
            # The library stores a version with the first entry that names it.
            workspace.games.under(contents.holder.game, definition)
        self._finders: dict[Key, BaseFinder] = {}
        # For each part that differs, whether the file is behind.
        self._behind: list[bool] = []
        self._certain: list[Patch] = []
        self._certain_entries: tuple[AnyEntry, ...] = ()
        self._bookkeeping: list[Patch] = []
        self._groups: list[MergeGroup] = []
        self._new_pages: list[MergeChoice] = []
        campaign = contents.campaign
        ours = workspace.find(CAMPAIGN, campaign.id) if campaign else None
        # A copy without the secrets has no say in the campaign that it was made from.
        self._at_source = bool(contents.for_players and ours and not ours.for_players)
        self._public_only = self._at_source or contents.from_gm or contents.from_home
        # The GM's whole campaign comes over a player's copy of it.
        self._promoted = bool(ours and ours.for_players and not (contents.for_players or contents.damaged))
        # Files with no lineage are ordered by their time, which for the players is a number that only rises.
        main, ancestry = contents.main, contents.ancestry(contents.main)
        stored = workspace.library.shared_versions((main.kind, main.id))
        last = Lineage(next(iter(PARTS[main.kind])), stored).last_unlisted()
        self._seems_older = not ancestry.versions and seems_older(ancestry.updated, last, workspace.now())

    def _late(self, document: EditedDocument) -> bool:
        return self._seems_older and not self._contents.ancestry(document).versions

    def _group(
        self, document: EditedDocument, title: str, merge: DocumentMerge | None, others: list[MergeChoice]
    ) -> MergeGroup:
        """If the file's `document` seems older than the last, nothing of it is suggested."""
        if self._late(document):
            others = list(map(too_late, others))
            if merge:
                merge.lines = tuple(map(too_late, merge.lines))
        has_players = self._at_source or not (self._contents.for_players or self._promoted)
        if merge and has_players:
            merge.lines = without_guessed_reveals(merge)
        return MergeGroup(shown_name(title), merge, tuple(others), has_players)

    def _trusted(self, document: EditedDocument) -> bool:
        """Whether to suggest the file's values where no shared version tells who changed them."""
        contents = self._contents
        from_the_gm = self._promoted or (contents.from_gm and not contents.ancestry(document).versions)
        return from_the_gm or not (contents.from_a_library(document) or self._earlier)

    def run(self) -> Comparison:
        workspace, main = self._workspace, self._contents.holder
        ours = workspace.find(kind_of(main), main.id)
        time = campaign_time(workspace, main.id) if self._contents.campaign else 0
        our_time = (time or workspace.updated(kind_of(main), main.id)) if ours else 0
        their_time = self._contents.ancestry(main).updated
        self._earlier = 0 < their_time < our_time
        if ours is None:
            self._certain += patches_between(None, main)
        elif ours.deleted is not None:
            back = replace(ours, campaign=home_of(workspace, ours)) if isinstance(ours, Character) else ours
            self._certain += patches_between(ours, replace(back, deleted=None))
        if isinstance(ours, Character) and isinstance(main, Character):
            self._certain += _added_gm_notes(ours, main.gm_notes)
        if isinstance(ours, Campaign) and self._promoted:
            self._certain += patches_between(ours, replace(ours, for_players=False))
        merge, others, notes = None, [], self._contents.notes
        # One that is new, or back from the bin, comes with all that it owns.
        arriving = ours is None or ours.deleted is not None
        if self._at_source:
            notes += (
                tr(
                    "This is a file for the players, and you have the GM’s copy: your campaign, "
                    "its notebook and its log were left as they are."
                ),
            )
            for character in self._contents.characters:
                self._member(character, main, arriving, False, False)
        else:
            merge = self._merge(ours, main)
            if isinstance(main, Character):
                others = self._npc(ours, main)
                self._diary(main, ours, arriving)
                if isinstance(ours, Character) and self._contents.log:
                    others += home_lines(workspace, self._contents, ours)
            else:
                others = self._campaign(main, ours, arriving)
        notes += self._rules(ours if isinstance(ours, Campaign | Character) else None, main)
        groups = (self._group(main, (ours or main).name, merge, others), *self._groups)
        groups += (MergeGroup(tr("New pages"), None, self._new_page_lines()),)
        parts = tuple(group for group in groups if group.lines)
        shared = {key: tuple(finder.versions) for key, finder in self._finders.items()}
        if (actor := self._contents.foundry_id) is not None:
            source = SharedVersion(FOUNDRY_ACTOR, actor)
            shared[main.kind, main.id] += (source,) * (source not in self._finders[main.kind, main.id].stored)
        news = any(line.status not in ("unsure", "kept") for part in parts for line in part.lines)
        return Comparison(
            contents=replace(self._contents, notes=notes),
            known=ours,
            parts=parts,
            certain=tuple(self._certain),
            certain_entries=self._certain_entries,
            shared=shared,
            finders=self._finders,
            late=frozenset((one.kind, one.id) for one in self._contents.documents if self._late(one)),
            bookkeeping=tuple(self._bookkeeping),
            older=(self._seems_older or (bool(self._behind) and all(self._behind))) and not news,
            at_source=self._at_source,
            our_time=our_time,
            their_time=their_time,
        )

    def _rules(self, ours: Holder | None, main: Holder) -> tuple[DisplayText, ...]:
        """Compares the rules that the file's owner plays by. Returns what the user must be told of them."""
        workspace, contents, holder = self._workspace, self._contents, ours or main
        from_the_gm = self._promoted or contents.from_gm
        own_game = holder.game == OWN_GAME
        if contents.rulebook is None and (own_game or not (from_the_gm and contents.version >= 3)):
            return ()
        mine = rules_as_shared(workspace, holder)
        theirs = contents.rulebook or replace(mine, rules=by_the_book(holder))
        # Each library may have its own id for the same rules.
        same = replace(theirs.rules, id=mine.rules.id) == mine.rules
        # A game that is missing or damaged here has nothing to merge: the file's takes its place.
        lacking = own_game and not (ours and workspace.game_of(ours).version)
        if self._at_source or (isinstance(ours, Character) and home_of(workspace, ours)):
            return () if same else (tr("The file has other rules. Those of the campaign stay."),)
        base = None
        if contents.rulebook and not contents.from_gm:
            finder = BaseFinder(workspace, contents, mine if ours else None, theirs)
            here, there = (parts_of(one, True)[RULES] for one in (mine, theirs))
            base = finder.find(RULES, here if ours else None, there).fields
            self._finders[theirs.kind, theirs.id] = finder
        if not lacking and (same or (from_the_gm and self._late(main))):
            return ()
        if ours is None or from_the_gm or lacking:
            self._certain += receiving(workspace, holder, theirs.rules)
            return (tr("The rules are now those of the file."),) if ours else ()
        if base is None and not contents.ancestry(theirs).versions:
            # Written by hand: nothing tells who changed what.
            base = {"rules": plain(mine.rules)} if self._trusted(main) else None
        # With no shared version, both began from the book.
        was = _mapping(base, "rules") or plain_fields(by_the_book(holder))
        own_id = mine.rules.id if workspace.rulebook_of(holder) else theirs.rules.id
        mine, theirs = (replace(mine, rules=replace(one.rules, id=own_id)) for one in (mine, theirs))
        merge = DocumentMerge(workspace.games, {"rules": was | {"id": own_id}}, mine, theirs, trusted=True)
        store = partial(receiving, workspace, holder)
        self._groups.append(RulesGroup(title_of(mine), merge, has_players=False, store=store))
        return ()

    def _npc(self, ours: EditedDocument | None, theirs: AnyCharacter) -> list[MergeChoice]:
        """A character's own file can make an NPC of it, but never the reverse."""
        if not (isinstance(ours, Character) and theirs.npc):
            return []
        status: Status = "kept" if any(self._behind) else "incoming"
        return [
            choice(one, status)
            for one in differences_between(self._workspace.games, ours, replace(ours, npc=True))
        ]

    def _merge(self, ours: EditedDocument | None, theirs: EditedDocument) -> DocumentMerge | None:
        ancestry, in_campaign = self._contents.ancestry(theirs), self._contents.campaign is not None
        finder = self._finders[theirs.kind, theirs.id] = BaseFinder(
            self._workspace, self._contents, ours, theirs
        )
        if isinstance(ours, Page) and isinstance(theirs, Page) and self._contents.from_gm and ours.campaign:
            # Positions count only the pages that are known, so they shift from one file to the next.
            placed = ours if self._late(theirs) else replace(ours, position=theirs.position)
            self._bookkeeping += patches_between(ours, placed)
            if ours.deleted is None and finder.repeats_last_letter():
                return None
        here = parts_of(ours, in_campaign, self._public_only) if ours else {}
        silent = [] if ancestry.tells_portrait else [kind_of(theirs).picture]
        if isinstance(theirs, Character) and self._contents.anonymous and not theirs.player:
            silent.append("player")
        if self._public_only:
            silent.append("notes")
        if self._contents.from_gm:
            silent += ["position", "shared"]
        base: Fields = {}
        brought: Fields = {}
        stand_in = self._contents.damaged and isinstance(theirs, Campaign)
        for part, fields in () if stand_in else parts_of(theirs, in_campaign, self._public_only).items():
            found = finder.find(part, here.get(part), fields)
            told = {name: value for name, value in fields.items() if name not in silent}
            brought |= told
            base |= {name: value for name, value in (found.fields or {}).items() if name in told}
            if ours and any(here[part][name] != value for name, value in told.items()):
                self._behind.append(self._earlier if found.fields is None else found.older)
        if ours is None:
            return None
        # The file has no say in the document's place here, nor in what it never holds.
        theirs = to_document(self._workspace.games, kind_of(ours), plain_fields(ours) | brought)
        names = page_names(self._workspace, self._contents.pages)
        merge = DocumentMerge(self._workspace.games, base, ours, theirs, self._trusted(theirs), names)
        self._bookkeeping += merge.id_patches
        return merge

    def _campaign(
        self, campaign: AnyCampaign, ours: EditedDocument | None, arriving: bool
    ) -> list[MergeChoice]:
        """Compares all that it owns. Returns the lines about its log."""
        workspace, contents = self._workspace, self._contents
        log = full_log(workspace, LogScope(campaign.id), [], self._progress) if ours else ()
        base = self._owned(campaign, ours, arriving, log, contents.log)
        marks = _mapping(base, "log") if base else None
        trusted = self._trusted(campaign) or bool(contents.ancestry(campaign).versions)
        merge = LogMerge(workspace, log, contents, marks, trusted, self._late(campaign), self._progress)
        self._bookkeeping += merge.bookkeeping
        if merge.added and arriving:
            self._certain_entries = merge.added.difference.added
        return [merge.added, *merge.lines] if merge.added and not arriving else merge.lines

    def _diary(self, character: AnyCharacter, ours: EditedDocument | None, arriving: bool) -> None:
        listed = any(one.part == CONTENTS for one in self._contents.ancestry(character).versions)
        if listed or self._contents.pages_of(character):
            self._owned(character, ours, arriving, (), ())

    def _owned(
        self,
        owner: AnyCampaign | AnyCharacter,
        ours: EditedDocument | None,
        arriving: bool,
        log_here: tuple[AnyEntry, ...],
        log_there: tuple[AnyEntry, ...],
    ) -> Fields | None:
        """Compares its characters and its pages. Returns the last shared list of them, if any."""
        workspace, contents = self._workspace, self._contents
        is_campaign = isinstance(owner, Campaign)
        members: list[EditedDocument] = [*contents.characters] if is_campaign else []
        members += contents.pages_of(owner)
        finder, versions = self._finders[owner.kind, owner.id], contents.ancestry(owner).versions
        here = owned_ids(workspace, owner, finder.stored)
        # One that the sender could not read is listed though not in the file, and was not removed.
        there = listed_ids(versions) | {one.id for one in members if not _is_private(one)}
        heads = any(one.part == CONTENTS for one in versions)
        base = finder.find(
            CONTENTS, contents_part(here, log_here) if ours else None, contents_part(there, log_there)
        )
        was = {} if arriving else _mapping(base.fields, "members")
        for member in counted(members, self._progress):
            self._member(
                member, owner, arriving, member.id in was, base.fields is None and not self._trusted(owner)
            )
        if heads or (is_campaign and self._public_only):
            # A file for the players lists all the pages that they know, but not all the characters.
            kinds = [kind for kind in owned_kinds(owner) if heads or kind is not CHARACTER]
            for kind, member_id in product(kinds, sorted(here.intersection(was) - there)):
                with suppress(Unreadable):
                    if (mine := workspace.find(kind, member_id)) and not _is_private(mine):
                        lines = [leaving(workspace, mine, owner, contents.ancestry(owner))]
                        self._groups.append(self._group(owner, mine.name, None, lines))
        return base.fields

    def _member(
        self, member: EditedDocument, owner: EditedDocument, arriving: bool, was_here: bool, unsure: bool
    ) -> None:
        mine = self._workspace.find(kind_of(member), member.id)
        merge = self._merge(mine, member)
        lines = []
        # A page that was removed here comes back out of the players' sight.
        removed = was_here and (mine is None or mine.deleted is not None) and not self._contents.for_players
        if found := joining(self._workspace, mine, member, owner, removed):
            difference, elsewhere = found
            if mine is None:
                diary = patches_of((None, page) for page in self._contents.pages_of(member))
                difference = replace(difference, patches=difference.patches + diary)
            if was_here or (mine and _is_private(mine) and not arriving):
                edited = merge and any(line.status != "kept" for line in merge.lines)
                lines.append(choice(difference, "conflict" if edited else "kept", elsewhere))
            elif elsewhere or (self._at_source and isinstance(member, Character) and not (mine and arriving)):
                lines.append(MergeChoice(difference, "unsure", False, optional=True))
            elif mine and unsure and not arriving:
                lines.append(MergeChoice(difference, "unsure", False))
            elif arriving:
                self._certain += difference.patches
            elif mine is None and not isinstance(member, Character) and not self._late(member):
                self._new_pages.append(choice(difference, "incoming"))
            else:
                lines.append(choice(difference, "incoming"))
        self._groups.append(self._group(member, (mine or member).name, merge, lines))
        if isinstance(member, Character):
            self._take_colour(mine, member)
            # The diary of a new character comes with it, or not at all: only its versions are wanted here.
            certain = len(self._certain)
            self._diary(member, mine, mine is None)
            if mine is None:
                del self._certain[certain:]

    def _take_colour(self, mine: EditedDocument | None, member: AnyCharacter) -> None:
        """The GM's library decides it: only that one has the whole party."""
        if (
            self._public_only
            and not (self._at_source or self._seems_older)
            and CHARACTER.holds(mine)
            and member.colour is not None
        ):
            self._certain += patches_between(mine, replace(mine, colour=member.colour))

    def _new_page_lines(self) -> tuple[MergeChoice, ...]:
        count = len(self._new_pages)
        if count <= _MOST_NEW_PAGES:
            return tuple(self._new_pages)
        differences = [line.difference for line in self._new_pages]
        whole = MergeDifference(
            trn("{n} new page", "{n} new pages", count),
            "",
            join((one.theirs for one in differences), ", "),
            tuple(patch for one in differences for patch in one.patches),
        )
        return (choice(whole, "incoming"),)
