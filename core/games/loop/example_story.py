"""The example campaign's Mystery, and its first game session."""

from core.games.loop.people import Person
from core.games.loop.state import SpecialAttribute
from core.model.text import say
from core.rules.outline import ChapterOutline, Countdown, DraftPage
from core.rules.story import Noted, Revealed, Rolled, Scene, Story


def story() -> Story:
    stop = DraftPage(
        "place",
        say("The bus stop"),
        say(
            "A concrete shelter at the edge of the fields. A yellow robot stands beside it, up to"
            " its ankles in nettles. It turns its head at every bus."
        ),
        say(
            "[[The robot]] lets the Kids come close, but will not take a step. [[Badge 4471]] "
            "hangs in its claw, and [[The cassette]] is behind a hatch in its back."
        ),
        picture="bus-stop.png",
    )
    tower = DraftPage(
        "place",
        say("The north tower"),
        say(
            "The concrete is warm, even at night. Something knocks underground, slower and "
            "slower. There is a service door, with a badge reader."
        ),
        say(
            "[[Badge 4471]] opens the door. [[The pump log]] lies on the third landing, just "
            "above the water. If the Kids make a noise, [[The watchman]] lets his dog out."
        ),
        picture="north-tower.png",
    )
    garden = DraftPage(
        "place",
        say("The allotments"),
        say("Rows of beans, and a shed where every tool is labelled."),
        say(
            "[[Odile Ferrand]] spends her days here. She sends the Kids away, unless they play "
            "her [[The cassette]] or win her over."
        ),
    )
    robot = DraftPage(
        "person",
        say("The robot"),
        say("Three metres tall, patched and polite. It only says: “I am waiting for my colleague.”"),
        say("It obeys [[Odile Ferrand]] alone. It is the only one who can restart the pumps."),
        Person((SpecialAttribute(say("Stubborn"), 3),)),
    )
    watchman = DraftPage(
        "person",
        say("The watchman"),
        say("A moustache, a torch, and a dog called Biscuit."),
        say("He has seen the water rise, and dares not report it."),
        Person((SpecialAttribute(say("Watchful"), 2),)),
    )
    odile = DraftPage(
        "person",
        "Odile Ferrand",
        say("A retired mechanic, who no longer talks about the Loop."),
        say("She believes that her robot was scrapped. Once she knows, she helps with all her heart."),
        Person((SpecialAttribute(say("Wary"), 2),), help_dice=2),
    )
    badge = DraftPage(
        "clue",
        say("Badge 4471"),
        say("The photo has faded. It still reads: “O. Ferrand, pumps, north tower.”"),
        say("It leads to [[The north tower]]. Any grown-up knows that she gardens at [[The allotments]]."),
    )
    cassette = DraftPage(
        "clue",
        say("The cassette"),
        say("A woman’s voice: “Wait for me at the bus stop, old thing. I will be back on Monday.”"),
        say("The last order that [[Odile Ferrand]] gave. The hatch opens with Tinker."),
    )
    log = DraftPage(
        "clue",
        say("The pump log"),
        say("One tick a day for eleven years, and none since June."),
        say("With Calculate: the water will reach the Kids’ hideout in three days."),
    )
    truth = DraftPage(
        "note",
        say("The Truth"),
        gm_text=say(
            "[[Odile Ferrand]] was made to retire overnight, and never came back to cancel her "
            "last order. [[The robot]] is still waiting for her. Meanwhile no one tends the pumps"
            " under [[The north tower]], and the water is rising."
        ),
    )
    showdown = DraftPage(
        "note",
        say("The Showdown"),
        gm_text=say(
            "An Extended Trouble: bring [[Odile Ferrand]] to the bus stop before the scrap lorry,"
            " then lead [[The robot]] down to the pumps. If the Kids fail, the hideout is "
            "flooded."
        ),
    )
    steps = (
        say("The taps run warm"),
        say("Fog covers the canal"),
        say("The school cellar floods"),
        say("A lorry comes for the robot"),
        say("The water reaches the hideout"),
    )
    first = Scene(
        say("The school bus"),
        (
            Revealed(stop.title),
            Revealed(robot.title),
            Rolled("Malik", say("Climb onto the robot"), {"trait": "move"}, (2, 6, 4, 1, 3, 5, 2, 4)),
            Revealed(badge.title),
        ),
    )
    second = Scene(
        say("Along the fence"),
        (
            Noted(say("Zoé tells her mother that she is sleeping at Éloïse’s.")),
            Rolled(
                "Zoé",
                say("Get past the lodge unseen"),
                {"trait": "sneak"},
                (6, 2, 3, 1, 5, 4, 2),
                facing=watchman.title,
                then=("luck", (3, 6, 1, 4, 2, 5)),
            ),
            Rolled("Éloïse", say("Find where the knocking comes from"), {"trait": "investigate"}, (2, 5, 3)),
            Noted(say("Biscuit has found Malik’s scarf."), secret=True),
        ),
    )
    return Story(
        ChapterOutline(
            say("The robot who waited"),
            (truth, stop, tower, garden, robot, watchman, odile, badge, cassette, log, showdown),
            Countdown(say("Countdown"), steps, 2),
        ),
        say("A stranger at the bus stop"),
        (first, second),
        say("At the foot of the tower"),
    )
