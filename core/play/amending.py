"""Correcting a thrown roll while its dice stay: an option announced wrongly, or real dice mistyped."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.games import game_of
from core.model.changes import Change, Patch, patches_between
from core.model.errors import Refusal
from core.model.fields import Field, FieldValue, walk
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.log_entry import AnyEntry
from core.model.rolls import UNKNOWN, Roll, TakenStep, Thrown
from core.model.text import DisplayText, join, tr
from core.model.values import Stored, set_at
from core.play import corrections
from core.play.active_roll import merge_key
from core.rules.dice import Dice, from_entry
from core.rules.game import AnyTable
from core.rules.roll import Step
from core.workspace import Workspace

AnyRoll = Roll[Stored, Stored]


class TypedDice(Struct, frozen=True):
    """Real dice of one kind at one step, as they were typed: their faces, or else their tally."""

    move: int
    group: int
    label: str
    text: str
    tally: Literal["", "sixes", "sum"] = ""


def can_amend(entry: AnyEntry) -> bool:
    """Whether the roll holds anything that could be corrected."""
    if entry.roll is None or not entry.counts:
        return False
    return bool(game_of(entry.game).rolls.correctable) or any(move.real for move in entry.roll.moves)


def _as_typed(move: int, group: int, label: DisplayText, thrown: Thrown) -> TypedDice:
    if thrown.told_sum:
        return TypedDice(move, group, str(join((label, tr("their sum")))), str(thrown.told_sum), "sum")
    if UNKNOWN in thrown.faces:
        named = join((label, tr("how many sixes")))
        return TypedDice(move, group, str(named), str(thrown.faces.count(6)), "sixes")
    return TypedDice(move, group, str(label), " ".join(map(str, thrown.faces)))


class Amendment:
    """Nothing changes until `apply`, which leaves the roll open for its new consequences."""

    def __init__(self, workspace: Workspace, entry_id: str) -> None:
        self._workspace = workspace
        self._entry = entry = workspace.entry(entry_id)
        if (reason := corrections.why_not_reopen(workspace, entry)) and (entry.finished or not entry.counts):
            raise Refusal(reason)
        assert entry.roll is not None
        self.game = game_of(entry.game)
        self._rules = self.game.rolls
        self._roll = entry.roll
        self._options = entry.roll.options
        effects = entry.effects if entry.finished else ()
        self._paid = self._table_without(effects)
        self._unpaid = self._table_without((*entry.costs, *effects))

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
        form = walk(self._rules.form(self._unpaid, self._options))
        return [field for field in form if field.path[0] in self._rules.correctable]

    def choose(self, field: Field, value: FieldValue) -> None:
        if field.path[0] not in self._rules.correctable:
            raise Refusal(tr("The dice are thrown: start a new roll to change its options."))
        field.check(value)
        self._options = set_at(self._options, field.path, value)

    def typed_dice(self) -> list[TypedDice]:
        """Dice that Cartable threw were not typed, and cannot be changed."""
        rules = self._rules
        found = []
        for index, move in enumerate(self._roll.moves):
            for group, thrown in enumerate(move.thrown if move.real else ()):
                step = rules.step_names.get(move.step, move.step)
                kind = rules.dice_names.get(thrown.kind, f"d{thrown.sides}")
                found.append(_as_typed(index, group, step if step == kind else join((step, kind)), thrown))
        return found

    def apply(self, retyped: Mapping[TypedDice, str]) -> list[DisplayText]:
        """Returns what the finished roll had done that could not be taken back."""
        roll = replace(self._roll, moves=())
        for move in self._roll.moves:
            roll = replace(roll, moves=(*roll.moves, self._retaken(roll, move, retyped)))
        repaid = self._repaid(roll) if roll != self._roll else None
        roll = replace(roll, options=self._options)
        if roll == self._roll:
            return []
        workspace, entry_id = self._workspace, self._entry.id
        left = corrections.reopen(workspace, entry_id) if self._entry.finished else []
        entry = workspace.entry(entry_id)
        # Ticks and choices followed from the former outcome. What was written or picked still holds.
        kept = {
            key: replace(one, choice="") for key, one in entry.decisions.items() if one.words or one.picks
        }
        costs = self._unpaid.patches_to(repaid) if repaid else entry.costs
        after = replace(entry, roll=roll, costs=costs, decisions=kept, corrected=True)
        patches = (*self._paid.patches_to(repaid or self._paid), *patches_between(entry, after))
        workspace.apply(
            Change(tr("Correct the roll"), patches, merge=merge_key(after), happened=True, cause="roll")
        )
        return left

    def _step_after(self, roll: AnyRoll, step_id: str) -> Step | None:
        return next((step for step in self._rules.steps(self._unpaid, roll) if step.id == step_id), None)

    def _retaken(self, so_far: AnyRoll, move: TakenStep, retyped: Mapping[TypedDice, str]) -> TakenStep:
        """The move after the corrected ones before it, which can change the dice that it throws."""
        index = len(so_far.moves)
        was = self._step_after(replace(self._roll, moves=self._roll.moves[:index]), move.step)
        now = self._step_after(so_far, move.step)
        dice = [Dice(thrown.kind, thrown.sides, len(thrown.faces)) for thrown in move.thrown]
        if was and (now is None or now.dice != was.dice):
            if now is None or len(now.dice) != len(dice) or not move.real:
                raise Refusal(
                    tr("With these faces, “{step}” would not have thrown the same dice.", step=was.label)
                )
            dice = list(now.dice)
        if not move.real:
            return move
        groups = [typed for typed in self.typed_dice() if typed.move == index]
        thrown = (_read(typed, dice[typed.group], retyped.get(typed, typed.text)) for typed in groups)
        return replace(move, thrown=tuple(thrown))

    def _after_paying(self, roll: AnyRoll) -> AnyTable:
        table = self._unpaid
        for count in range(1, len(roll.moves) + 1):
            table = self._rules.pay(table, replace(roll, moves=roll.moves[:count]))
        return table

    def _repaid(self, roll: AnyRoll) -> AnyTable | None:
        """The table if these faces cost something else, as a 1 on a Fatigue die does."""
        was, now = self._after_paying(self._roll), self._after_paying(roll)
        if was == now:
            return None
        if was.patches_to(self._paid):
            raise Refusal(tr("These faces change what the roll cost, and the sheet has changed since."))
        return now


def _read(typed: TypedDice, dice: Dice, text: str) -> Thrown:
    try:
        return from_entry(replace(dice, tally=typed.tally), *(("", text) if typed.tally else (text, "")))
    except Refusal as refusal:
        raise Refusal(tr("{field}: {change}", field=typed.label, change=refusal.reason)) from None
