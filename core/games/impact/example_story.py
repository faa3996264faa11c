"""The example campaign's story, and its first game session."""

from core.games.impact.people import Person
from core.model.text import say
from core.rules.outline import ChapterOutline, Countdown, DraftPage
from core.rules.story import Noted, Revealed, Rolled, Scene, Story


def story(challenge_id: str) -> Story:
    """`challenge_id` is that of the way out of the warehouse."""
    truth = DraftPage(
        "note",
        say("What was erased"),
        gm_text=say(
            "Ten years ago, the Council opened the sluices on the Lower Town to spare the upper "
            "one. [[The true register]] proves it. [[Captain Sorel]] is to burn it at the next "
            "spring tide, when the sluices will open again."
        ),
    )
    market = DraftPage(
        "place",
        say("The floating market"),
        say(
            "A hundred boats tied together, under paper lanterns. Everything is for sale here, "
            "rumours most of all."
        ),
        say("Chaos 1, for the crowd. [[Mother Anguille]] trades [[The sluice key]] for a promise."),
        picture="floating-market.png",
    )
    warehouse = DraftPage(
        "place",
        say("The customs warehouse"),
        say("Crates up to the rafters, and the tide slapping under the floor."),
        say(
            "Chaos 2: darkness, and little time. [[The sluice key]] opens the way in from the "
            "canal. Once [[The true register]] is found, [[Captain Sorel]] bars the doors: start "
            "her Challenge."
        ),
    )
    captain = DraftPage(
        "person",
        say("Captain Sorel"),
        say("A spotless grey coat, and a Lower Town accent that she tries to hide."),
        say("She has never opened [[The true register]]. Her own street is on its first page."),
        Person("normal", challenge_id),
    )
    anguille = DraftPage(
        "person",
        say("Mother Anguille"),
        say("She sells soup, and knows who owes what to whom."),
        say("She worked the sluices that night. Speak to Ysé’s Fêlure through her."),
        Person("low"),
    )
    key = DraftPage(
        "clue",
        say("The sluice key"),
        say("Heavy, green with age, and stamped with the Council’s seal."),
        say("It opens the grating under [[The customs warehouse]]."),
    )
    register = DraftPage(
        "clue",
        say("The true register"),
        say("“Sluices opened at midnight, by order.” The next date is already written: in three days."),
        say("Read aloud at [[The floating market]], it rouses the whole Lower Town."),
    )
    steps = (
        say("The rich move their boats"),
        say("The bridges are closed"),
        say("The register is burnt"),
        say("The sluices open"),
    )
    first = Scene(
        say("Under the lanterns"),
        (
            Revealed(market.title),
            Revealed(anguille.title),
            Rolled(
                "Ysé",
                say("Get the old woman to talk"),
                {"marques": (f"1:{say('Bare-faced liar')}",), "chaos": 1},
                (5, 2, 4, 7),
                facing=anguille.title,
            ),
            Revealed(key.title),
            Noted(say("Ysé has promised to read out every name in the register.")),
        ),
    )
    second = Scene(
        say("On the rooftops"),
        (
            Rolled(
                "Orso",
                say("Learn the hours of the new watch"),
                {"intention": "manoeuvre", "marques": (f"1:{say('Knows everyone')}",)},
                (6, 1),
                words={"manoeuvre": say("Timed the patrols")},
            ),
            Noted(say("A soup customer has warned the captain."), secret=True),
        ),
    )
    return Story(
        ChapterOutline(
            say("The flood register"),
            (truth, market, warehouse, captain, anguille, key, register),
            Countdown(say("The Council’s plan"), steps, 1),
        ),
        say("The price of a key"),
        (first, second),
        say("Through the grating"),
    )
