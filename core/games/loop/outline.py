"""The pages of a new Mystery."""

from core.model.text import say
from core.rules.outline import ChapterOutline, Countdown, DraftPage


def outline() -> ChapterOutline:
    places = (say("First location"), say("Second location"), say("Third location"))
    clues = (say("First clue"), say("Second clue"), say("Third clue"))
    truth, opening = say("The Truth"), say("Everyday scenes")
    hook, witness = say("The hook"), say("Someone in the way")
    showdown, aftermath = say("The Showdown"), say("The aftermath")
    place = say("What do the Kids see and hear? Who is there, and what Trouble awaits them?")
    clue = say("What does it tell of the Truth, and where does it lead?")
    pages = (
        DraftPage(
            "note",
            truth,
            gm_text=say("What is really going on? Who caused it, and why will no adult put it right?"),
        ),
        DraftPage(
            "note",
            opening,
            gm_text=say(
                "One short scene for each Kid, drawn from their Problem, their Pride or a relationship."
            ),
        ),
        DraftPage(
            "note",
            hook,
            gm_text=say("What strange thing do the Kids notice, and why does it matter to them?"),
        ),
        *(
            DraftPage("place", title, gm_text=f"{place}\n\n[[{found}]]")
            for title, found in zip(places, clues, strict=True)
        ),
        DraftPage("person", witness, gm_text=say("What do they want, and what are they hiding?")),
        *(DraftPage("clue", title, gm_text=clue) for title in clues),
        DraftPage(
            "note",
            showdown,
            gm_text=say(
                "Where is it all decided? What is lost if the Kids fail? It can be an Extended Trouble."
            ),
        ),
        DraftPage(
            "note",
            aftermath,
            gm_text=say("Back to everyday life, one scene each. What has changed, and what has not?"),
        ),
    )
    steps = (
        say("A first odd sign"),
        say("It reaches someone close"),
        say("The adults make it worse"),
        say("The danger is in plain sight"),
        say("The worst happens"),
    )
    return ChapterOutline(say("A Mystery"), pages, Countdown(say("Countdown"), steps))
