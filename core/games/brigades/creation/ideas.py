"""What the guide suggests to a Brigadiste."""

from core.games.brigades.sheet import Knack, Tool
from core.games.brigades.terms import SOUTENIR
from core.model.text import say, tr

NAMES = (
    "Adèle", "Amadou", "Anouk", "Baptiste", "Bilal", "Carmen", "Clémence", "Diego",
    "Djamila", "Élie", "Fatou", "Félix", "Gabin", "Hana", "Idriss", "Irène",
    "Jeanne", "Joaquim", "Kenza", "Léon", "Louise", "Lucien", "Marius", "Meriem",
    "Nour", "Olga", "Pablo", "Rachel", "Salomé", "Samir", "Thaïs", "Victor",
)  # fmt: skip
# A name, a line, and the capitals from the highest to the lowest.
PROFILES = (
    (tr("The provider"), tr("You find the van, the hall and the money."), ("ce", "cr", "cc", "cs")),
    (tr("The expert"), tr("You have read the file, footnotes and all."), ("cc", "ce", "cs", "cr")),
    (tr("The voice"), tr("When you speak, the square falls silent."), ("cs", "cc", "cr", "ce")),
    (
        tr("The go-between"),
        tr("Three phone calls, and there are a hundred of you."),
        ("cr", "cs", "ce", "cc"),
    ),
)
SKILLS = (
    SOUTENIR,
    tr("Rouse a crowd"),
    tr("Negotiate"),
    tr("Dig through files"),
    tr("Keep low"),
    tr("Hold the line"),
    tr("Organise"),
    tr("Give first aid"),
    tr("Mend anything"),
    tr("Write a leaflet"),
    tr("Know the law"),
    tr("Bluff"),
)
ORGANISATIONS = (
    tr("The tenants’ union"),
    tr("The free radio"),
    tr("The neighbourhood canteen"),
    tr("The printers’ cooperative"),
)
STORIES = (
    tr("They closed my factory with one letter. I kept the letter."),
    tr("My street is to be torn down. I know every door in it."),
    tr("I worked for the Autorité, until the day I read what I was stamping."),
    tr("I came to bring soup, and I never left."),
    tr("The river of my childhood now has an owner."),
)


def knacks() -> tuple[Knack, ...]:
    return (
        Knack(say("Carrying voice"), "extra_die", say("Out of doors")),
        Knack(say("Small print"), "second_skill", say("Contract in hand")),
        Knack(say("Cool head"), "extra_die", say("When everything goes wrong")),
        Knack(say("Born here"), "extra_die", say("In my own streets")),
        Knack(say("Night owl"), "second_skill", say("After midnight")),
        Knack(say("Forgettable face"), "", say("In a crowd")),
    )


def tools() -> tuple[Tool, ...]:
    return (
        Tool(say("Thick marker"), 1),
        Tool(say("Dented megaphone"), 2),
        Tool(say("Borrowed work vest"), 2),
        Tool(say("Toolbox"), 3),
        Tool(say("Annotated labour code"), 3),
        Tool(say("First-aid bag"), 3),
    )
