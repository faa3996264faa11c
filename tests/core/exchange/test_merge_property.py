"""Libraries edit and exchange at random, while files come late and the clock jumps either way.

What each should hold follows from the edits that it has heard of.
"""

import random
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file
from core.games.loop.sheet import Item, Kid
from core.model.definition import FieldDefinition
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, PAGE
from core.model.own_values import OwnValue
from core.play import rulebooks
from core.play.notebook import maps
from core.play.rolls import corrections, plain_dice
from core.play.roster import roster
from core.rules import formula_parser
from core.storage.library import LogScope
from tests.core.exchange.support import change, change_sheet, contents, library_in, send
from tests.core.exchange.table_support import write_page
from tests.helpers import add
from tests.secrets.test_secrets import SEEDS

YEAR = 365 * 24 * 3600
SHEET_PLACES = ("item", "item_name", "item_move", "line", "condition", "xp", "diary")
HOUSE_PLACES = ("figure", "field", "own")
FIGURES = ["luck_base", "skill_price", "xp_boxes", "skill_points"]
# Every item's name starts so, which makes them all alike.
LAMP = "Lampe de poche, celle qui porte le n° "
CAMPAIGN_PLACES = ("clock", "note", "gm_line", "roll", "page", "text", "gm_text")
MAP_PLACES = ("pin", "pin", "pin", "table_row")
PINNED = ["Phare", "Port", "Gare", "Lac"]


def with_row(rows, named, new, chance):
    """Replaces, removes or inserts the row for which `named` holds."""
    index = next((index for index, row in enumerate(rows) if named(row)), None)
    start = chance.randint(0, len(rows)) if index is None else index
    return (*rows[:start], *([new] if new else []), *rows[start + (index is not None) :])


class Copy:
    """One library. A fact is a place and a name, and its value is 0 while it is absent."""

    def __init__(self, workspace, campaign, kid):
        self.workspace, self.campaign, self.kid = workspace, campaign, kid
        self.heard = set()

    @property
    def shared_page(self):
        """The one whose lines are edited."""
        return next(one for one in self.workspace.pages(self.campaign) if one.name == "shared")

    def page(self, name):
        return next((one for one in self.workspace.pages(self.campaign) if one.name == name), None)

    def facts(self):
        kid = self.workspace.character(self.kid)
        items = [(*one.name.removeprefix(LAMP).partition(" ")[::2], one.bonus) for one in kid.sheet.items]
        found = [(("item", name), bonus) for name, _, bonus in items]
        found += [(("item_name", name), int(suffix)) for name, suffix, _ in items if suffix]
        found += [(("condition", one), 1) for one in kid.sheet.conditions]
        found += [(("xp", ""), kid.sheet.xp)] * bool(kid.sheet.xp)
        texts = {"line": kid.sheet.notes, "gm_line": kid.gm_notes}
        found += [(("diary", one.name), int(one.text)) for one in self.workspace.pages(self.kid)]
        rules = rulebooks.draft_of(self.workspace, self.workspace.rules_holder(kid))
        found += [(("figure", name), value - 20) for name, value in rules.figures.items()]
        found += [(("field", one.id[1:]), one.max) for one in rules.fields]
        found += [(("own", name[1:]), one.number) for name, one in kid.sheet.own.items() if one.number]
        if campaign := self.workspace.find(CAMPAIGN, self.campaign):
            texts["note"] = campaign.notes
            texts |= {"text": self.shared_page.text, "gm_text": self.shared_page.gm_text}
            if atlas := self.page("map"):
                texts["table_row"] = self.page("table").gm_text
                # Both numbers tell the value, so that a pin made of two halves shows.
                places = {(value / 10, value / 5): value for value in (1, 2, 3)}
                found += [
                    (("pin", one.name), places[pin.x, pin.y])
                    for pin, one in maps.pins_of(self.workspace, atlas)
                ]
            fixed = ("shared", "map", "table", *PINNED)
            pages = (one for one in self.workspace.pages(self.campaign) if one.name not in fixed)
            found += [(("page", one.name), int(one.text)) for one in pages]
            found += [(("clock", one.id), one.filled) for one in campaign.clocks]
            log = self.workspace.whole_log(LogScope(self.campaign))
            found += [(("roll", one.stake), int(one.note or 1)) for one in log]
        for place, text in texts.items():
            found += [((place, line[:-2]), int(line[-1])) for line in text.splitlines()]
        return sorted(found)

    def write(self, place, name, value, chance):
        workspace, kid = self.workspace, self.workspace.character(self.kid)

        def text(old):
            new = value and f"{name} {value}"
            return "\n".join(with_row(old.splitlines(), lambda line: line[:-2] == name, new, chance))

        item = next((one for one in kid.sheet.items if one.name.startswith(LAMP + name)), None)
        if place == "item":
            new = value and (replace(item, bonus=value) if item else Item(LAMP + name, value))
            change_sheet(
                workspace, kid.id, items=with_row(kid.sheet.items, lambda one: one is item, new, chance)
            )
        elif place in ("item_name", "item_move"):
            others = tuple(one for one in kid.sheet.items if one is not item)
            new = replace(item, name=f"{LAMP}{name} {value or ''}".strip()) if place == "item_name" else item
            change_sheet(workspace, kid.id, items=with_row(others, lambda _: False, new, chance))
        elif place == "condition":
            held = {*kid.sheet.conditions, name} - {"" if value else name}
            change_sheet(
                workspace, kid.id, conditions=tuple(one for one in ("upset", "scared") if one in held)
            )
        elif place in ("figure", "field"):
            holder = workspace.rules_holder(kid)
            rules = rulebooks.draft_of(workspace, holder)
            if place == "figure":
                figures = {key: one for key, one in rules.figures.items() if key != name}
                rules = replace(rules, figures=figures | ({name: 20 + value} if value else {}))
            else:
                new = value and FieldDefinition(id=f"f{name}", kind="number", max=value)
                rules = replace(
                    rules, fields=with_row(rules.fields, lambda one: one.id[1:] == name, new, chance)
                )
            rulebooks.apply_rules(workspace, holder, rules)
        elif place == "own":
            own = {key: one for key, one in kid.sheet.own.items() if key[1:] != name}
            change_sheet(workspace, kid.id, own=own | ({f"v{name}": OwnValue(number=value)} if value else {}))
        elif place == "xp":
            change_sheet(workspace, kid.id, xp=value)
        elif place == "line":
            change_sheet(workspace, kid.id, notes=text(kid.sheet.notes))
        elif place == "gm_line":
            change(workspace, kid.id, gm_notes=text(kid.gm_notes))
        elif place == "note":
            change(workspace, self.campaign, CAMPAIGN, notes=text(workspace.campaign(self.campaign).notes))
        elif place in ("text", "gm_text"):
            change(workspace, self.shared_page.id, PAGE, **{place: text(getattr(self.shared_page, place))})
        elif place == "table_row":
            change(workspace, self.page("table").id, PAGE, gm_text=text(self.page("table").gm_text))
        elif place == "pin" and value:
            maps.place_pin(workspace, self.page("map").id, self.page(name).id, value / 10, value / 5)
        elif place == "pin":
            maps.remove_pin(workspace, self.page("map").id, self.page(name).id)
        elif place in ("page", "diary"):
            owner = self.campaign if place == "page" else self.kid
            page = next((one for one in workspace.pages(owner) if one.name == name), None)
            if page is None:
                write_page(workspace, owner, name, text=str(value), shared=place == "diary")
            elif value:
                change(workspace, page.id, PAGE, text=str(value))
            else:
                change(workspace, page.id, PAGE, deleted=1.0)
        elif place == "clock":
            clock, clocks = value and Clock(name, filled=value), workspace.campaign(self.campaign).clocks
            clocks = with_row(clocks, lambda one: one.id == name, clock, chance)
            change(workspace, self.campaign, CAMPAIGN, clocks=clocks)
        else:
            scope = LogScope(self.campaign)
            if not any(one.stake == name for one in workspace.whole_log(scope)):
                plain_dice.throw(workspace, formula_parser.parse("d6"), self.campaign, stake=name)
            entry = next(one for one in workspace.whole_log(scope) if one.stake == name)
            corrections.annotate(workspace, entry.id, str(value) if value > 1 else "")


class Story:
    def __init__(self, copies, folder, seed, whole_campaign, house):
        self.copies, self.folder, self.chance = copies, folder, random.Random(seed)
        self.whole_campaign = whole_campaign
        self.places = SHEET_PLACES + CAMPAIGN_PLACES * whole_campaign + HOUSE_PLACES * 5 * house
        self.places += MAP_PLACES * 6 * bool(copies[0].page("map"))
        self.edits, self.files = [], []

    def expected(self, copy):
        latest = dict(self.edits[number] for number in sorted(copy.heard))
        return sorted(
            ((place, name), value)
            for (place, name), value in latest.items()
            if value and (place != "item_name" or latest["item", name])
        )

    def edit(self, copy):
        """Of anything but what another library has changed unheard: that would be a true conflict."""
        place = self.chance.choice(self.places)
        held = dict(self.expected(copy))
        names = [name for where, name in held if where == place] + [self.chance.randbytes(6).hex()]
        items = [name for where, name in held if where == "item"]
        if place == "table_row":
            names[-1] = f"- {names[-1]}"
        if place in ("item_name", "item_move"):
            place, names = (place, items) if items else ("item", names)
        fact = (
            place,
            self.chance.choice(
                {"condition": ["upset", "scared"], "xp": [""], "figure": FIGURES, "pin": PINNED}.get(
                    place, names
                )
            ),
        )
        unheard = [edit for number, edit in enumerate(self.edits) if number not in copy.heard]
        if place == "item_move":
            copy.write(*fact, 0, self.chance)
        elif fact not in dict(unheard):
            values = {"condition": (0, 1), "roll": (1, 2, 3)}.get(place, (0, 0, 1, 2, 3))
            value = self.chance.choice([one for one in values if one != held.get(fact, 0)])
            # Renaming a row conflicts only with removing it.
            removed = place == "item_name" and (("item", fact[1]), 0) in unheard
            if removed or (place == "item" and not value and ("item_name", fact[1]) in dict(unheard)):
                return
            copy.write(*fact, value, self.chance)
            copy.heard.add(len(self.edits))
            self.edits.append((fact, value))

    def send(self, copy):
        path = self.folder / f"{len(self.files)}.cartable"
        send(copy.workspace, copy.campaign if self.whole_campaign else copy.kid, path)
        self.files.append((path, set(copy.heard)))
        return self.files[-1]

    def receive(self, copy, file):
        imported = import_file(copy.workspace, file[0], merge=True)
        copy.heard |= file[1]
        assert copy.facts() == self.expected(copy)
        assert [str(note) for note in imported.notes if "kept" in str(note) or "twice" in str(note)] == []


def play(folder, seed, libraries, whole_campaign, steps, house=False, pins=False):
    with ExitStack() as stack:
        jumps = random.Random(seed)

        def clock():
            return 1_800_000_000 + jumps.uniform(-1, 1) * YEAR

        workspaces = [stack.enter_context(library_in(folder / str(n), clock=clock)) for n in range(libraries)]
        campaign = roster.create_campaign(workspaces[0], "loop", "Été")
        kid = add(workspaces[0], "loop", "Zoé", Kid(), None if house and not whole_campaign else campaign)
        write_page(workspaces[0], campaign, "shared")
        for name in ("map", "table", *PINNED) * pins:
            write_page(workspaces[0], campaign, name, category="place" if name in PINNED else name)
        copies = [Copy(workspace, campaign, kid) for workspace in workspaces]
        story = Story(copies, folder, seed, whole_campaign, house)
        first, chance = story.send(copies[0]), story.chance
        for copy in copies[1:]:
            story.receive(copy, first)
        for _ in range(steps):
            copy, draw = chance.choice(copies), chance.random()
            if draw < 0.5:
                story.edit(copy)
            elif draw < 0.7:
                story.send(copy)
            elif draw < 0.92:
                story.receive(copy, chance.choice(story.files[-chance.choice((2, 4, 99)) :]))
            else:
                for receiver, file in zip(
                    copies, [story.send(one) for one in copies[1:] + copies[:1]], strict=True
                ):
                    story.receive(receiver, file)
        for sender, receiver in [
            *((one, copies[0]) for one in copies[1:]),
            *((copies[0], one) for one in copies[1:]),
        ]:
            story.receive(receiver, story.send(sender))
        assert all(len(copy.heard) == len(story.edits) > 0 for copy in copies)
        ends = [contents(one, campaign) if whole_campaign else one.character(kid).sheet for one in workspaces]
        assert ends == ends[:1] * libraries
        pages = [(one.pages(kid), one.pages(campaign) if whole_campaign else []) for one in workspaces]
        assert pages == pages[:1] * libraries


@pytest.mark.parametrize("whole_campaign", [False, True])
@pytest.mark.parametrize("libraries", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_libraries_converge_with_no_edit_lost_and_none_coming_back(tmp_path, seed, libraries, whole_campaign):
    play(tmp_path, seed, libraries, whole_campaign, steps=50)


@pytest.mark.parametrize("whole_campaign", [False, True])
@pytest.mark.parametrize("libraries", [2, 3])
@pytest.mark.parametrize("seed", range(2))
def test_house_rules_and_their_values_converge_too(tmp_path, seed, libraries, whole_campaign):
    play(tmp_path, seed, libraries, whole_campaign, steps=50, house=True)


@pytest.mark.parametrize("libraries", [2, 3])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_pins_and_the_rows_of_a_random_table_converge_too(tmp_path, seed, libraries):
    play(tmp_path, seed, libraries, True, steps=40, pins=True)


@pytest.mark.parametrize("seed", [10, 31])
def test_bases_that_a_library_knows_only_in_part_still_combine(tmp_path, seed):
    play(tmp_path, seed, 3, False, steps=70)
