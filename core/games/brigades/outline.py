"""The pages of a new Situation."""

from core.games.brigades.people import Person
from core.model.text import say
from core.rules.outline import ChapterOutline, Countdown, DraftPage


def outline() -> ChapterOutline:
    avatar, ally = say("The Autorité’s avatar"), say("A possible ally")
    weak_point = say("The flaw in the plan")
    ground = say("Where does the struggle show? Who lives or works there?")
    seat = say("Where is it decided? What guards the door, and at what level?")
    pages = (
        DraftPage(
            "note",
            say("The injustice"),
            gm_text=say("Who suffers, and who profits? Why must the Brigade act now?"),
        ),
        DraftPage(
            "note",
            say("The Autorité’s plan"),
            gm_text=say("What does it want, and what will it do if no one resists?"),
        ),
        DraftPage("place", say("On the ground"), gm_text=f"{ground}\n\n[[{ally}]]"),
        DraftPage("place", say("The seat of power"), gm_text=f"{seat}\n\n[[{avatar}]], [[{weak_point}]]"),
        DraftPage(
            "person",
            avatar,
            gm_text=say("Who gives the Autorité a face here? What do they fear?"),
            person=Person("middle"),
        ),
        DraftPage("person", ally, gm_text=say("What could they bring, and what holds them back?")),
        DraftPage(
            "clue", weak_point, gm_text=say("What must not come out? How can the Brigade learn of it?")
        ),
        DraftPage(
            "note",
            say("The outcome"),
            gm_text=say("What does a victory change, and at what cost? What is left for the downtime?"),
        ),
    )
    steps = (
        say("The Autorité takes notice"),
        say("It tries to divide"),
        say("It strikes back"),
        say("It gets its way"),
    )
    return ChapterOutline(say("A Situation"), pages, Countdown(say("The Autorité’s answer"), steps))
