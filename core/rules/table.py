"""What a rule can see and change: a campaign, its characters, and which of them acts."""

from collections.abc import Callable, Iterable
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Patch, patches_of
from core.model.documents import Campaign, Character, S, T, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Option
from core.model.text import tr

SOMEONE_ELSE = "someone-else"
"""The id of a person who is not in the library."""


class Table(Struct, Generic[S, T], frozen=True):
    campaign: Campaign[T] | None = None
    characters: tuple[Character[S], ...] = ()
    actor_id: str | None = None
    # The log entry of what is being done. What it adds to the state keeps this id, to share its secrecy.
    entry_id: str | None = None

    def find(self, character_id: str | None) -> Character[S] | None:
        return next((found for found in self.characters if found.id == character_id), None)

    @property
    def actor(self) -> Character[S] | None:
        return self.find(self.actor_id)

    @property
    def sheet(self) -> S | None:
        """The actor's sheet; None in a quick roll."""
        return self.actor.sheet if self.actor else None

    @property
    def own_sheet(self) -> S:
        """The actor's sheet, for what cannot be done without one."""
        if self.sheet is None:
            raise Refusal(tr("Choose a character first."))
        return self.sheet

    @property
    def state(self) -> T | None:
        return self.campaign.state if self.campaign else None

    @property
    def own_state(self) -> T:
        """The campaign's state, for what cannot be done without one."""
        if self.campaign is None:
            raise Refusal(tr("This needs a campaign."))
        return self.campaign.state

    @property
    def everyone(self) -> tuple[Character[S], ...]:
        """Those for whom time passes: the whole campaign, or a lone player's character."""
        if self.campaign:
            return self.characters
        return (self.actor,) if self.actor else ()

    @property
    def party(self) -> tuple[Character[S], ...]:
        """Those who count as players tonight."""
        return tuple(one for one in self.everyone if not (self.campaign and (is_away(one) or one.npc)))

    @property
    def others(self) -> tuple[Character[S], ...]:
        """Those whom the actor can pick as a helper or an ally."""
        return tuple(one for one in self.characters if one.id != self.actor_id and not is_away(one))

    @property
    def time(self) -> tuple[int, int]:
        """The game session and the scene."""
        keeper = self.campaign or self.actor
        return (keeper.session, keeper.scene) if keeper else (1, 1)

    @property
    def session_ended(self) -> bool:
        keeper = self.campaign or self.actor
        return keeper is not None and keeper.session_ended

    def at_time(self, session: int, scene: int, ended: bool | None = None) -> "Table[S, T]":
        """`ended` says whether that game session is over. None leaves that as it is."""
        ended = self.session_ended if ended is None else ended
        if self.campaign:
            return self.with_campaign(
                replace(self.campaign, session=session, scene=scene, session_ended=ended)
            )
        moved = (
            replace(one, session=session, scene=scene, session_ended=ended)
            if one.id == self.actor_id
            else one
            for one in self.characters
        )
        return replace(self, characters=tuple(moved))

    def update(self, character_id: str | None, rule: Callable[[S], S]) -> "Table[S, T]":
        """Does nothing for someone who is not at the table."""
        updated = (
            replace(one, sheet=rule(one.sheet)) if one.id == character_id else one for one in self.characters
        )
        return replace(self, characters=tuple(updated))

    def with_sheet(self, character_id: str | None, sheet: S) -> "Table[S, T]":
        return self.update(character_id, lambda _: sheet)

    def update_each(self, characters: Iterable[Character[S]], rule: Callable[[S], S]) -> "Table[S, T]":
        table = self
        for one in characters:
            table = table.update(one.id, rule)
        return table

    def with_campaign(self, campaign: Campaign[T]) -> "Table[S, T]":
        return replace(self, campaign=campaign)

    def with_state(self, state: T) -> "Table[S, T]":
        if self.campaign is None:
            raise Refusal(tr("This needs a campaign."))
        return self.with_campaign(replace(self.campaign, state=state))

    def move_clock(self, clock_id: str, steps: int) -> "Table[S, T]":
        if self.campaign is None:
            return self
        clocks = tuple(one.moved(steps) if one.id == clock_id else one for one in self.campaign.clocks)
        return self.with_campaign(replace(self.campaign, clocks=clocks))

    def patches_to(self, after: "Table[S, T]") -> tuple[Patch, ...]:
        return patches_of(
            [(self.campaign, after.campaign), *zip(self.characters, after.characters, strict=True)]
        )


def has_left_play(character: Character[S]) -> bool:
    """In a game that takes characters out of the story, their sheet has a `removed` field."""
    return getattr(character.sheet, "removed", False)


def is_away(character: Character[S]) -> bool:
    return character.absent or has_left_play(character)


def person_options(characters: Iterable[Character[S]]) -> tuple[Option, ...]:
    return tuple(Option(one.id, shown_name(one.name)) for one in characters)


def someone_else() -> Option:
    return Option(SOMEONE_ELSE, tr("Someone else"))
