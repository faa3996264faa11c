"""A library with one very long campaign: a full notebook, pictures and years of log."""

from collections.abc import Container
from contextlib import closing
from hashlib import sha256
from itertools import cycle
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage

from build_scripts.bench.libraries import PARTY, made_up_name, sample_rolls
from build_scripts.bench.notebook_sizes import (
    CAMPAIGN_ID,
    COMMON_WORD,
    ENTRIES,
    MAP_ID,
    PAGES,
    PICTURE_EVERY,
    PICTURES,
    PINS,
)
from core.model.changes import Change, patches_of
from core.model.documents import AnyCampaign, Page, PageCategory, Pin, new_id
from core.model.markdown.links import link
from core.play.roster import roster
from core.storage.library import Library
from core.workspace import Workspace

_CHAPTER_LENGTH, _SESSION_LENGTH, _SCENE_LENGTH = 40, 100, 20
# The numbers of the pages that players do not know.
_HIDDEN = frozenset(number for number in range(PAGES) if number % 3)
_CATEGORIES: tuple[PageCategory, ...] = ("place", "person", "clue", "note")


def _pictures(dice: Random) -> list[bytes]:
    """JPEGs of the largest size that a page keeps. They differ by a comment, since encoding is slow."""
    noise = dice.randbytes(64 * 40 * 4)
    image = QImage(noise, 64, 40, QImage.Format.Format_RGBX8888)
    stored = QBuffer()
    image.scaled(2560, 1600, mode=Qt.TransformationMode.SmoothTransformation).save(stored, "JPEG")  # type: ignore[call-overload]
    jpeg = bytes(stored.data().data())
    return [jpeg[:2] + b"\xff\xfe\x00\x06%04d" % number + jpeg[2:] for number in range(PICTURES)]


def _words(dice: Random, count: int) -> str:
    return " ".join(made_up_name(dice.randrange(8000)).lower() for _ in range(count))


def _pages(dice: Random, campaign: AnyCampaign, pictures: list[str], hidden: Container[int]) -> list[Page]:
    ids = [new_id() for _ in range(PAGES)]
    pages: list[Page] = []
    for number, page_id in enumerate(ids):
        place = number % _CHAPTER_LENGTH
        cited = (dice.randrange(PAGES) for _ in range(4))
        links = "\n".join(f"- {link(ids[other], made_up_name(other))}" for other in cited)
        pages.append(
            Page(
                id=page_id,
                game=campaign.game,
                name=made_up_name(number),
                campaign=campaign.id,
                category=_CATEGORIES[number % len(_CATEGORIES)] if place else "chapter",
                chapter=ids[number - place] if place else None,
                position=number,
                text=f"{_words(dice, 50)}\n\nThe **{COMMON_WORD}** {_words(dice, 30)}",
                gm_text=f"## {_words(dice, 3)}\n\n{_words(dice, 80)}\n\n{links}",
                known=number not in hidden,
                picture=pictures[number // PICTURE_EVERY] if number % PICTURE_EVERY == 1 else "",
            )
        )
    pins = tuple(Pin(page_id, dice.random(), dice.random()) for page_id in ids[-PINS:])
    drawn = replace(pages[1], id=MAP_ID, category="map", position=PAGES, picture=pictures[-1], pins=pins)
    return [*pages, drawn]


def build(
    folder: Path, game: str, entries: int = ENTRIES, players: int = PARTY, hidden: Container[int] = _HIDDEN
) -> str:
    """Returns the id of a character of another campaign, to start on."""
    dice = Random(0)
    with closing(Library(folder)) as library:
        workspace = Workspace(library)
        roster.add_examples(workspace)
        table = workspace.table(next(head.id for head in workspace.campaigns() if head.game == game))
        assert table.campaign is not None
        rolls = sample_rolls(workspace, table.campaign.id)
        campaign = replace(
            table.campaign,
            id=CAMPAIGN_ID,
            name="The long campaign",
            session=entries // _SESSION_LENGTH,
            shown_page=None,
        )
        party = [
            replace(model, id=new_id(), name=made_up_name(seat), campaign=campaign.id)
            for seat, model in zip(range(players), cycle(table.characters))
        ]
        log = [
            replace(
                roll,
                id=new_id(),
                at=roll.at - 60 * (entries - turn),
                campaign=campaign.id,
                character=one.id,
                players=(one.id,),
                who=one.name,
                stake=f"{_words(dice, 4)} {COMMON_WORD}",
                session=turn // _SESSION_LENGTH + 1,
                scene=turn % _SESSION_LENGTH // _SCENE_LENGTH + 1,
            )
            for turn, roll, one in zip(range(entries), cycle(rolls), cycle(party))
        ]
        pictures = {sha256(image).hexdigest(): image for image in _pictures(dice)}
        documents = (campaign, *party, *_pages(dice, campaign, list(pictures), hidden), *log)
        workspace.apply(Change("", patches_of((None, one) for one in documents), pictures=pictures))
        return table.characters[0].id
