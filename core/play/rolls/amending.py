"""Correcting a thrown roll: an option announced wrongly or forgotten, or real dice mistyped.

The dice that were thrown stay. Only added dice are thrown, and where there are too many, the last ones go:
their place decides, never their face.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.errors import Refusal
from core.model.forms.fields import Field, FieldValue, Group, walk
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.log.entry import AnyEntry
from core.model.log.rolls import UNKNOWN, Roll, TakenStep, Thrown
from core.model.text import DisplayText, join, tr
from core.model.values import Stored, plain_fields, set_at
from core.play.log import waiting
from core.play.log.visibility import with_people
from core.play.rolls import corrections
from core.play.rolls.active_roll import merge_key
from core.play.rolls.choices import allowed_value
from core.play.rolls.pool_correction import corrected_pool
from core.rules.dice import Dice, FaceSource, from_entry, random_source
from core.rules.game import AnyTable
from core.rules.roll import Step
from core.workspace import Workspace

AnyRoll = Roll[Stored, Stored]
_Thrower = Callable[[int, Dice], Thrown]
"""Gives the faces of some dice of the corrected roll, from the index of their move."""


class TypedDice(Struct, frozen=True):
    """Real dice of one kind at one step, as they were typed: their faces, or else their tally."""

    move: int
    kind: str
    label: str
    text: str
    tally: Literal["", "sixes", "sum"] = ""


def can_amend(entry: AnyEntry) -> bool:
    return entry.roll is not None and entry.counts


def _former(move: TakenStep, dice: Dice) -> Thrown:
    """The dice of that kind that the move threw, which may be none."""
    return next((one for one in move.thrown if one.kind == dice.kind), Thrown(dice.kind, dice.sides, ()))


def _resized(thrown: Thrown, dice: Dice, source: FaceSource) -> Thrown:
    added = source(replace(dice, count=max(0, dice.count - len(thrown.faces))))
    return replace(thrown, faces=(*thrown.faces, *added.faces)[: dice.count])


def _not_thrown_yet(dice: Dice) -> Thrown:
    return Thrown(dice.kind, dice.sides, (UNKNOWN,) * dice.count)


def _as_typed(move: int, label: DisplayText, thrown: Thrown, dice: Dice) -> TypedDice:
    """A tally is asked for afresh when it no longer covers the same number of dice."""
    same = len(thrown.faces) == dice.count
    if not same and move == 0:
        # How many dice a later move throws depends on the faces that are still to be typed.
        label = join((label, tr("now {dice}", dice=dice.notation)))
    if thrown.told_sum:
        told = str(thrown.told_sum) if same else ""
        return TypedDice(move, dice.kind, str(join((label, tr("their sum")))), told, "sum")
    if UNKNOWN in thrown.faces:
        told = str(thrown.faces.count(6)) if same else ""
        return TypedDice(move, dice.kind, str(join((label, tr("how many sixes")))), told, "sixes")
    faces = (dice.names[face - 1] if face <= len(dice.names) else str(face) for face in thrown.faces)
    return TypedDice(move, dice.kind, str(label), " ".join(faces))


class Amendment:
    """Nothing changes until `apply`, which leaves the roll open for its new consequences."""

    def __init__(self, workspace: Workspace, entry_id: str) -> None:
        self._workspace = workspace
        self._entry = entry = workspace.entry(entry_id)
        if (reason := corrections.why_not_reopen(workspace, entry)) and (entry.finished or not entry.counts):
            raise Refusal(reason)
        assert entry.roll is not None
        self.game = workspace.game_of(entry)
        self._rules = self.game.rolls
        self._roll = entry.roll
        self._options = entry.roll.options
        effects = entry.effects if entry.finished else ()
        self._stored = self._table_without(effects)
        self._stored_unpaid = self._table_without((*entry.costs, *effects))
        # The rules see the sheets without what secret rolls, this one included, have spent and keep waiting.
        others = waiting.spent(waiting.costs_of_others(workspace, self._stored))
        self._paid = waiting.patched(workspace.games, self._stored, (*entry.waiting_costs, *others))[0]
        self.unpaid = waiting.patched(workspace.games, self._stored_unpaid, others)[0]

    def _table_without(self, patches: Sequence[Patch]) -> AnyTable:
        entry = self._entry
        table = replace(self._workspace.table(entry.campaign, entry.character), entry_id=entry.id)
        for document in corrections.taken_back(self._workspace, entry, patches)[0].values():
            if CHARACTER.holds(document):
                table = table.with_sheet(document.id, document.sheet)
            elif CAMPAIGN.holds(document):
                table = table.with_campaign(document)
        return table

    def fields(self) -> list[Field]:
        sections = self._rules.form(self.unpaid, self._options)
        offered = (self._correctable(field) for section in sections for field in section.fields)
        return [field for field in offered if field]

    def _correctable(self, field: Field) -> Field | None:
        if isinstance(field, Group):
            inner = tuple(filter(None, map(self._correctable, field.fields)))
            return replace(field, fields=inner) if inner else None
        return None if field.path[0] in self._rules.uncorrectable else field

    def choose(self, field: Field, value: FieldValue) -> None:
        if field.path[0] in self._rules.uncorrectable:
            raise Refusal(tr("The dice are thrown: start a new roll to change its options."))
        field.check(value)
        # What the sheet has lost since the throw stays chosen. Only what this choice rules out gives way.
        lost = {one.path for one in walk(self.fields()) if allowed_value(one) is not None}
        chosen = set_at(self._options, field.path, value)
        self._options = self._rules.suggest(self.unpaid, self._options, chosen)
        for other in walk(self.fields()):
            if other.path not in lost and (allowed := allowed_value(other)) is not None:
                self._options = set_at(self._options, other.path, allowed)

    def _changes_the_pool(self) -> bool:
        old, new = plain_fields(self._roll.options), plain_fields(self._options)
        return any(old[key] != new[key] for key in old if key not in self._rules.outside_pool)

    def _unthrown(self) -> AnyRoll:
        """The roll with its corrected options and pool. Refuses options that the rules forbid."""
        pool = was = self._roll.pool
        if self._changes_the_pool():
            with suppress(Refusal):
                was = self._rules.prepare(self.unpaid, self._roll.options)
            pool = corrected_pool(pool, was, self._rules.prepare(self.unpaid, self._options))
        return Roll(self._options, pool)

    def pool_in_words(self) -> DisplayText:
        display = self._rules.read(self._unthrown())
        return join((display.breakdown, display.total), " = ")

    def typed_dice(self) -> list[TypedDice]:
        """The real dice of the corrected roll. Those that Cartable threw cannot be typed."""
        rules = self._rules
        found = []

        def note(index: int, dice: Dice) -> Thrown:
            move = self._roll.moves[index]
            if move.real:
                step = rules.step_names.get(move.step, move.step)
                kind = rules.dice_names.get(dice.kind, f"d{dice.sides}")
                label = step if step == kind else join((step, kind))
                found.append(_as_typed(index, label, _former(move, dice), dice))
            return _resized(_former(move, dice), dice, _not_thrown_yet)

        self._replayed(note)
        return found

    def apply(self, retyped: Mapping[TypedDice, str], source: FaceSource | None = None) -> list[DisplayText]:
        """`source` throws the added dice that are not real. Returns what could not be taken back."""
        typed = {(one.move, one.kind): one for one in self.typed_dice()}

        def throw(index: int, dice: Dice) -> Thrown:
            if real := typed.get((index, dice.kind)):
                return _read(real, dice, retyped.get(real, real.text))
            return _resized(_former(self._roll.moves[index], dice), dice, source or random_source())

        roll = self._replayed(throw)
        if roll == self._roll:
            return []
        repaid = self._repaid(roll) if self._changes_the_pool() or roll.moves != self._roll.moves else None
        workspace, entry_id = self._workspace, self._entry.id
        left = corrections.reopen(workspace, entry_id) if self._entry.finished else []
        entry = workspace.entry(entry_id)
        # Ticks and choices followed from the former outcome. What was written or picked still holds.
        kept = {
            key: replace(one, choice="") for key, one in entry.decisions.items() if one.words or one.picks
        }
        after = replace(entry, roll=roll, decisions=kept, corrected=True)
        sheets = self._stored
        if repaid:
            after = replace(after, waiting_costs=())
            unpaid, seen = (self.game.with_starts(one, repaid) for one in (self._stored_unpaid, self.unpaid))
            repaid = waiting.moved_to(workspace.games, unpaid, seen, repaid)
            costs, later = waiting.split(workspace, after, unpaid.patches_to(repaid))
            after = replace(after, costs=costs, waiting_costs=later)
            sheets = waiting.patched(workspace.games, self._stored_unpaid, costs)[0] if later else repaid
        patches = (*self._stored.patches_to(sheets), *patches_between(entry, with_people(after, sheets)))
        workspace.apply(
            Change(tr("Correct the roll"), patches, merge=merge_key(after), happened=True, cause="roll")
        )
        return left

    def _step_after(self, roll: AnyRoll, step_id: str) -> Step | None:
        return next((step for step in self._rules.steps(self.unpaid, roll) if step.id == step_id), None)

    def _replayed(self, throw: _Thrower) -> AnyRoll:
        roll = self._unthrown()
        for index, move in enumerate(self._roll.moves):
            was = self._step_after(replace(self._roll, moves=self._roll.moves[:index]), move.step)
            now = self._step_after(roll, move.step)
            if was and was.automatic and not now:
                continue
            thrown = tuple(throw(index, dice) for dice in self._dice_after(roll, move, was, now))
            roll = replace(roll, moves=(*roll.moves, replace(move, thrown=thrown)))
        return roll

    def _dice_after(
        self, so_far: AnyRoll, move: TakenStep, was: Step | None, now: Step | None
    ) -> Sequence[Dice]:
        """What the move throws after the corrected ones, given its step before and after the correction."""
        if was is None or (now and now.dice == was.dice):
            names = self._rules.face_names
            return [
                Dice(one.kind, one.sides, len(one.faces), names=names.get(one.kind, ()))
                for one in move.thrown
            ]
        dice = now.dice if now else ()
        # A smaller pool can leave a move with nothing to throw. Faces that do so were mistyped.
        if not dice and so_far.pool == self._roll.pool:
            raise Refusal(
                tr("With these faces, “{step}” would not have thrown the same dice.", step=was.label)
            )
        return dice

    def _after_paying(self, roll: AnyRoll) -> AnyTable:
        table = self.unpaid
        for count in range(1, len(roll.moves) + 1):
            table = self._rules.pay(table, replace(roll, moves=roll.moves[:count]))
        return table

    def _repaid(self, roll: AnyRoll) -> AnyTable | None:
        """The table if the corrected roll costs something else, as kept dice or a 1 on a Fatigue die do."""
        was, now = self._after_paying(self._roll), self._after_paying(roll)
        if was == now:
            return None
        if was.patches_to(self._paid):
            raise Refusal(tr("This changes what the roll cost, and the sheet has changed since."))
        return now


def _read(typed: TypedDice, dice: Dice, text: str) -> Thrown:
    try:
        return from_entry(replace(dice, tally=typed.tally), *(("", text) if typed.tally else (text, "")))
    except Refusal as refusal:
        raise Refusal(tr("{field}: {change}", field=typed.label, change=refusal.reason)) from None
