"""Iconic items to suggest, for each type."""

from core.games.loop.creation.ideas import ByType
from core.model.text import tr

BY_TYPE: ByType = {
    "bookworm": (
        tr("Pocket encyclopedia"),
        tr("Stamp collector’s magnifier"),
        tr("Notebook full of clippings"),
        tr("Key to the school library"),
    ),
    "geek": (
        tr("Programmable calculator"),
        tr("Home-made modem"),
        tr("Box of floppy disks"),
        tr("Watch with a keyboard"),
    ),
    "hick": (
        tr("Old sheepdog"),
        tr("Grandpa’s penknife"),
        tr("Muddy moped"),
        tr("Ten metres of good rope"),
    ),
    "jock": (
        tr("Lucky trainers"),
        tr("Signed football"),
        tr("Taped-up hockey stick"),
        tr("Chrome BMX"),
    ),
    "popular": (
        tr("Bulging address book"),
        tr("Instant camera"),
        tr("The jacket that everyone wants"),
        tr("Class representative’s badge"),
    ),
    "rocker": (
        tr("Tape player covered in stickers"),
        tr("Five-string guitar"),
        tr("Chewed drumsticks"),
        tr("Denim jacket full of patches"),
    ),
    "troublemaker": (
        tr("Ring of borrowed keys"),
        tr("Battered skateboard"),
        tr("Catapult"),
        tr("Can of spray paint"),
    ),
    "weirdo": (
        tr("Tame rat"),
        tr("Dream notebook"),
        tr("Tape recorder for ghosts"),
        tr("Compass that never points north"),
    ),
    "hustler": (
        tr("Notebook of who owes what"),
        tr("Satchel with a false bottom"),
        tr("Stock of copied games"),
        tr("Coin on a string"),
    ),
    "show_off": (
        tr("Mirrored sunglasses"),
        tr("Bike with flames painted on"),
        tr("Glow-in-the-dark roller skates"),
        tr("Huge boombox"),
    ),
    "inventor": (
        tr("Battery soldering iron"),
        tr("Little remote-controlled robot"),
        tr("Helmet with three lamps"),
        tr("Detector of almost anything"),
    ),
    "roleplayer": (
        tr("Pouch of lucky dice"),
        tr("Annotated book of monsters"),
        tr("Map of the town on squared paper"),
        tr("Hand-sewn cloak"),
    ),
}
