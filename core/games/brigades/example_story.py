"""The example campaign's Situation, and its first game session."""

from core.games.brigades.people import Person
from core.model.text import say
from core.rules.outline import ChapterOutline, Countdown, DraftPage
from core.rules.story import Noted, Revealed, Rolled, Scene, Story


def story() -> Story:
    plan = DraftPage(
        "note",
        say("The Autorité’s plan"),
        gm_text=say(
            "The management says that it is negotiating. In fact it has sold the cranes of [[Quay"
            " 9]], and ships them out in pieces at night. Once the last has gone, [[Commissioner "
            "Delorme]] will declare the quay idle and close it."
        ),
    )
    quay = DraftPage(
        "place",
        say("Quay 9"),
        say(
            "Twelfth day of the strike. A brazier, a wet banner, and two cranes where there used to be three."
        ),
        say(
            "[[Foreman Brissac]] notes who is on the picket. [[Old Marius]] has kept [[The "
            "weighing slip]], and gives it to whoever asks kindly."
        ),
        picture="quay.png",
    )
    office = DraftPage(
        "place",
        say("The harbour office"),
        say("Thick carpet, model ships, and one window lit all night."),
        say(
            "The archive door is an N2 obstacle. [[The bill of sale]] is filed under "
            "“Maintenance”. [[Commissioner Delorme]] works late on Thursdays."
        ),
    )
    foreman = DraftPage(
        "person",
        say("Foreman Brissac"),
        say("A former docker, never without his notebook."),
        say("He was promised a post. [[The bill of sale]] shows that his job goes too."),
        Person("middle"),
    )
    commissioner = DraftPage(
        "person",
        say("Commissioner Delorme"),
        say("The ministry’s envoy. She never raises her voice."),
        say("She fears one thing only: her signature in the newspaper."),
        Person("high"),
    )
    marius = DraftPage(
        "person",
        say("Old Marius"),
        say("The night watchman. He sees everything, and is never asked."),
        say("He will testify if the Brigade protects his pension."),
    )
    slip = DraftPage(
        "clue",
        say("The weighing slip"),
        say("“Empty container”, 3 a.m. Weight: twenty-six tonnes."),
        say("Its file number leads to [[The harbour office]]."),
    )
    sale = DraftPage(
        "clue",
        say("The bill of sale"),
        say("Three cranes, sold a month before the talks began."),
        say("[[Commissioner Delorme]] signed it. Read out at Friday’s public meeting, it stops the sale."),
    )
    steps = (
        say("The first crane leaves"),
        say("A bonus is offered to those who go back"),
        say("The second crane leaves"),
        say("The quay is declared idle"),
    )
    rouse, dig = say("Rouse a crowd"), say("Dig through files")
    first = Scene(
        say("The picket at dawn"),
        (
            Revealed(quay.title),
            Revealed(foreman.title),
            Rolled(
                "Nadia",
                say("Keep the dockers on the picket"),
                {"base": "cs", "skill": f"1:{rouse}"},
                (7, 4, 9, 29),
                facing=foreman.title,
            ),
            Noted(say("The picket holds, but Brissac has taken Nadia’s name.")),
        ),
    )
    second = Scene(
        say("The weighbridge hut"),
        (
            Revealed(marius.title),
            Rolled(
                "Gaspard",
                say("Go through a month of weighings"),
                {"base": "cc", "skill": f"1:{dig}", "obstacle": "n1"},
                (3, 8, 5, 6, 19),
            ),
            Revealed(slip.title),
            Noted(say("A camera has filmed Maëlle’s van."), secret=True),
        ),
    )
    return Story(
        ChapterOutline(
            say("The night containers"),
            (plan, quay, office, foreman, commissioner, marius, slip, sale),
            Countdown(say("The quay is emptied"), steps, 1),
        ),
        say("One crane short"),
        (first, second),
        say("The lit window"),
    )
