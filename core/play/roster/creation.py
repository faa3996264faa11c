"""Making a character with the game's guide, or at random."""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.documents import AnyCharacter, Rulebook
from core.model.forms.fields import Field, FieldValue
from core.model.text import Agreement, DisplayText, join, tr
from core.model.values import Stored, plain_fields
from core.play.roster import editing, roster
from core.play.roster.sheet_links import with_typed_links
from core.play.roster.title_links import keeping_links
from core.rules.content import agreement_of
from core.rules.game import AnyGame
from core.rules.guide import GuideStep, Idea, Others, Question
from core.workspace import Workspace

_NAME_IDEAS = 8
# After so many draws, the party is taken to have used every idea.
_MOST_DRAWS = 40


def _players(workspace: Workspace, campaign_id: str | None, but: str = "") -> Others[Stored]:
    """The campaign's characters, less the one whose id is `but` and the NPCs, whose names can be secret."""
    members = workspace.table(campaign_id).characters if campaign_id else ()
    return tuple(one for one in members if one.id != but and not one.npc)


def _names_in(workspace: Workspace, campaign_id: str | None) -> set[str]:
    return {header.name for header in workspace.members(campaign_id)} if campaign_id else set()


def _texts(sheet: Stored) -> set[tuple[str, str]]:
    return {(key, value) for key, value in plain_fields(sheet).items() if isinstance(value, str) and value}


def _draw_distinct(
    draw: Callable[[Stored, Random], Stored], sheet: Stored, others: Others[Stored], chance: Random
) -> Stored:
    """The sheet after `draw`, repeated while it gives a text (a Problem, say) that another has."""
    taken = {text for other in others for text in _texts(other.sheet)} - _texts(sheet)
    for _ in range(_MOST_DRAWS):
        drawn = draw(sheet, chance)
        if not (taken and taken & _texts(drawn)):
            break
    return drawn


def _draw_answers(
    game: AnyGame, sheet: Stored, others: Others[Stored], ids: Iterable[str], chance: Random
) -> Stored:
    """The sheet with the questions of those ids answered at random, in order."""
    steady = {one.id: one for one in game.guide.questions(sheet, others) if one.steady}
    for question_id in ids:
        # Described afresh, since an answer decides what the next questions offer.
        question = steady.get(question_id) or next(
            (one for one in game.guide.questions(sheet, others) if one.id == question_id), None
        )
        if question and question.draw:
            sheet = game.settle(sheet, _draw_distinct(question.draw, sheet, others, chance))
    return sheet


def random_sheet(game: AnyGame, sheet: Stored, others: Others[Stored], chance: Random) -> Stored:
    """The sheet with every question of the guide answered afresh."""
    return _draw_answers(game, sheet, others, [one.id for one in game.guide.questions(sheet, others)], chance)


def create_random(
    workspace: Workspace,
    game_id: str,
    name: str = "",
    campaign_id: str | None = None,
    npc: bool = False,
    seed: int | None = None,
    rules: Rulebook | None = None,
) -> str:
    """Adds a character who is ready to play, and returns its id. `rules` are for one with no campaign."""
    game = roster.game_for_new(workspace, game_id, campaign_id, rules)
    roster.check_fits(workspace, game_id, campaign_id)
    sheet = random_sheet(game, game.new_sheet(), _players(workspace, campaign_id), Random(seed))
    drawn = "" if name else game.random_name(_names_in(workspace, campaign_id), seed)
    return roster.create_character(
        workspace,
        game_id,
        name or drawn,
        campaign_id,
        game.guide.finish(sheet),
        npc,
        agreement_of(drawn),
        rules,
    )


def create_npc(workspace: Workspace, game_id: str, name: str, campaign_id: str | None) -> str:
    """Adds an NPC with a blank sheet, to which no creation rule applies."""
    game = workspace.game_at(game_id, campaign_id)
    sheet = game.guide.finish(game.new_sheet())
    return roster.create_character(workspace, game_id, name, campaign_id, sheet, npc=True)


class Creation:
    """The guide over one character. It holds no answer: each is written to the sheet, and is one Undo."""

    def __init__(self, workspace: Workspace, character_id: str, seed: int | None = None) -> None:
        self._workspace = workspace
        self.character_id = character_id
        self.game = workspace.game_of(self.character)
        self.guide = self.game.guide
        self._chance = Random(seed)
        self._drawn_name = ""
        self._drawn_agreement: Agreement = "neutral"
        taken = _names_in(workspace, self.character.campaign)
        free = [name for name in self.guide.names if name not in taken]
        self.name_ideas = self._chance.sample(free, min(_NAME_IDEAS, len(free)))

    @property
    def character(self) -> AnyCharacter:
        return self._workspace.character(self.character_id)

    @property
    def _others(self) -> Others[Stored]:
        return _players(self._workspace, self.character.campaign, self.character_id)

    def steps(self) -> tuple[GuideStep[Stored], ...]:
        return self.guide.steps(self.character.sheet, self._others)

    def first_open_step(self) -> int:
        """The index of the first step that lacks an answer, or else 0."""
        blank = (any(one.blank for one in step.questions) for step in self.steps())
        return next((index for index, found in enumerate(blank) if found), 0)

    def left(self) -> list[DisplayText]:
        """What keeps the character from being complete: each budget, then the blanks on one line."""
        questions = [question for step in self.steps() for question in step.questions]
        blanks = list(dict.fromkeys(one.topic or one.title for one in questions if one.blank))
        blanks += [] if self.character.name.strip() else [tr("Name")]
        budgets = [line for question in questions for line in question.budget]
        return [*budgets, join(blanks, ", ")] if blanks else budgets

    def _store(self, label: DisplayText, sheet: Stored, name: str | None = None, merge: str = "") -> None:
        before = self.character
        after = replace(before, sheet=sheet, name=before.name if name is None else name)
        # An agreement that the player chose stays. One that came with a drawn name follows the next.
        if after.name != before.name and before.agreement in ("neutral", self._drawn_agreement):
            self._drawn_agreement = agreement_of(after.name)
            after = replace(after, agreement=self._drawn_agreement)
        after = replace(after, sheet=with_typed_links(self._workspace, before, after.sheet))
        patches = keeping_links(self._workspace, patches_between(before, after))
        self._workspace.apply(Change(label, patches, merge=merge))

    def _change(self, what: DisplayText, rule: Callable[[Stored], Stored], merge: str = "") -> None:
        sheet = self.character.sheet
        label = tr("Edit {field} ({name})", field=what, name=roster.named(self.character))
        self._store(label, self.game.settle(sheet, rule(sheet)), merge=merge)

    def edit(self, question: Question[Stored], field: Field, value: FieldValue) -> None:
        if write := question.write:
            field.check(value)
            burst = f"{self.character_id}:{field.path}"
            self._change(field.label, lambda sheet: write(sheet, field, value), burst)
        else:
            editing.edit_sheet(self._workspace, self.character_id, field, value)

    def take(self, question: Question[Stored], idea: Idea[Stored]) -> None:
        self._change(question.title or idea.label, idea.apply)

    def _random_name(self) -> str:
        taken = _names_in(self._workspace, self.character.campaign) | {self.character.name}
        self._drawn_name = self.game.random_name(taken, self._chance.getrandbits(32))
        return self._drawn_name

    def _name_unless_chosen(self) -> str:
        name = self.character.name
        return name if name.strip() and name != self._drawn_name else self._random_name()

    def _store_draw(self, sheet: Stored, name: str | None) -> None:
        self._store(tr("Draw at random ({name})", name=roster.named(self.character)), sheet, name)

    def draw(self, questions: Iterable[Question[Stored]], with_name: bool = False) -> None:
        """Answers those questions at random. `with_name` also draws a name, unless the player chose one."""
        ids = [question.id for question in questions]
        sheet = _draw_answers(self.game, self.character.sheet, self._others, ids, self._chance)
        self._store_draw(sheet, self._name_unless_chosen() if with_name else None)

    def draw_name(self) -> None:
        self._store_draw(self.character.sheet, self._random_name())

    def draw_all(self) -> None:
        questions = self.guide.questions(self.character.sheet, self._others)
        self.draw((one for one in questions if not one.written), with_name=True)

    def finish(self) -> None:
        self._store(tr("Finish creation"), self.guide.finish(self.character.sheet))
