"""Anchors to suggest, for each type."""

from core.games.loop.creation.ideas import ByType
from core.model.text import tr

BY_TYPE: ByType = {
    "bookworm": (
        tr("Mrs Aubry, the librarian"),
        tr("Grandpa and his crosswords"),
        tr("The second-hand bookseller"),
        tr("My old primary teacher"),
    ),
    "geek": (
        tr("Karim, at the computer shop"),
        tr("My aunt, an engineer at the Loop"),
        tr("The maths teacher"),
        tr("Mum, who pretends to understand"),
    ),
    "hick": (
        tr("Grandma, in her kitchen"),
        tr("The village vet"),
        tr("Old Marcel, the gamekeeper"),
        tr("My uncle, the beekeeper"),
    ),
    "jock": (
        tr("My coach"),
        tr("The stadium’s caretaker"),
        tr("My big brother, a former champion"),
        tr("Mum, who comes to every match"),
    ),
    "popular": (
        tr("My old childminder"),
        tr("My cousin, a student in the city"),
        tr("Gino, the hairdresser"),
        tr("My stepfather, who really listens"),
    ),
    "rocker": (
        tr("Lulu, at the record shop"),
        tr("My uncle, once a roadie"),
        tr("The music teacher"),
        tr("The deaf lady next door"),
    ),
    "troublemaker": (
        tr("Fred, the youth worker"),
        tr("The school cook"),
        tr("My grandmother, who did worse"),
        tr("The mechanic on the corner"),
    ),
    "weirdo": (
        tr("The cemetery’s gardener"),
        tr("My great-aunt, who reads the cards"),
        tr("The school nurse"),
        tr("The old man with the telescope"),
    ),
    "hustler": (
        tr("Rosa, at the flea market"),
        tr("The newsagent"),
        tr("My godfather, a travelling salesman"),
        tr("My big sister, who is never fooled"),
    ),
    "show_off": (
        tr("Grandma, my greatest fan"),
        tr("The doctor who stitches me up"),
        tr("The cinema’s projectionist"),
        tr("My neighbour, a retired stuntman"),
    ),
    "inventor": (
        tr("The television repairer"),
        tr("The science teacher"),
        tr("Dad, who holds the torch"),
        tr("Mr Weiss, the clockmaker"),
    ),
    "roleplayer": (
        tr("The owner of the games shop"),
        tr("My cousin, who taught me to play"),
        tr("The history teacher"),
        tr("Grandpa, who tells legends"),
    ),
}
