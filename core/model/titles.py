"""The titles of game sessions and scenes. Players may read them all."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import Prose

MAX_TITLES = 10_000
LONGEST_SHOWN = 120
Titles = Annotated[
    dict[Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,6}(\.[1-9][0-9]{0,6})?$")], Prose],
    Meta(max_length=MAX_TITLES, description='Under "3" for game session 3, and "3.2" for its second scene.'),
]


def title_key(session: int, scene: int | None = None) -> str:
    return f"{session}" if scene is None else f"{session}.{scene}"


def titled(titles: Mapping[str, str], session: int, scene: int | None = None) -> DisplayText:
    """The number of the game session, or of that scene of it, then its title if it has one."""
    number = tr("Session {number}", number=session) if scene is None else tr("Scene {number}", number=scene)
    title = excerpt(titles.get(title_key(session, scene), ""), LONGEST_SHOWN)
    return tr("{field}: {change}", field=number, change=title) if title else number


def headline(titles: Mapping[str, str], session: int, scene: int) -> DisplayText:
    """One line has room for one title: the scene's, or else the game session's."""
    of_session = {} if title_key(session, scene) in titles else titles
    return join((titled(of_session, session), titled(titles, session, scene)))


def titles_in_words(titles: Mapping[str, str]) -> DisplayText:
    places = sorted(tuple(map(int, key.split("."))) for key in titles)
    return join((headline(titles, *one) if one[1:] else titled(titles, *one) for one in places), "\n")
