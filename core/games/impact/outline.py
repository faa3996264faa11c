"""The pages of a new story. IMPACT has no countdown: its Challenges set the pace."""

from core.games.impact.people import Person
from core.model.text import say
from core.rules.outline import ChapterOutline, DraftPage


def outline() -> ChapterOutline:
    opponent, revelation = say("The opponent"), say("The revelation")
    place = say("What makes it unstable? Each chaos factor is one D8, three at most.")
    pages = (
        DraftPage(
            "note", say("The opening image"), gm_text=say("What has just happened, and why can it not wait?")
        ),
        DraftPage(
            "note",
            say("The characters’ Trames"),
            gm_text=say("For each character: which Élan, Fêlure or Reaction does this story touch?"),
        ),
        DraftPage("place", say("The key place"), gm_text=f"{place}\n\n[[{opponent}]], [[{revelation}]]"),
        DraftPage(
            "person",
            opponent,
            gm_text=say(
                "What do they want, and how far will they go? Prepare their Challenge at the table, "
                "then pick it here."
            ),
            person=Person("normal"),
        ),
        DraftPage("clue", revelation, gm_text=say("What turns the story around once it is known?")),
        DraftPage(
            "note",
            say("Twists in reserve"),
            gm_text=say("Three complications and three opportunities, ready for the D8s."),
        ),
        DraftPage(
            "note",
            say("The ending"),
            gm_text=say("Which Challenge settles it? What Marque could it leave on each character?"),
        ),
    )
    return ChapterOutline(say("A story"), pages)
