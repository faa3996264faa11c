"""What the guide suggests to a character, whatever the setting."""

from core.model.text import tr

NAMES = (
    "Aldo", "Ambre", "Anselme", "Aria", "Basile", "Cassandre", "Dara", "Edme",
    "Elior", "Esmé", "Faust", "Gaël", "Hélia", "Ilan", "Iris", "Isaure",
    "Joran", "Kaïs", "Léandre", "Livia", "Maé", "Milo", "Naïm", "Nell",
    "Octave", "Oriane", "Perrine", "Quill", "Sélène", "Soren", "Tess", "Ulysse",
)  # fmt: skip
CONCEPTS = (
    tr("Mapmaker of places that are gone"),
    tr("Bodyguard with nobody left to guard"),
    tr("Doctor of the poor quarters"),
    tr("Pilot who is always in debt"),
    tr("Acrobat turned burglar"),
    tr("Diplomat in exile"),
)
# Each Fêlure, with an Élan that pulls against it.
TRAMES = (
    (tr("I ran away on the day they needed me."), tr("I will be the last to leave.")),
    (tr("I trust nobody."), tr("I want to build a home for those who have none.")),
    (tr("My name is built on a lie."), tr("The truth must come out, whatever it costs.")),
    (tr("My anger breaks what I love."), tr("I will bring peace back to my people.")),
    (tr("I cannot say no."), tr("Nobody will choose my life for me again.")),
    (tr("The unknown terrifies me."), tr("I want to see what lies beyond the maps.")),
)
REACTIONS = (
    (tr("Hands off"), tr("When a friend is threatened, rage takes over.")),
    (tr("No way out"), tr("When a door locks behind me, I panic.")),
    (tr("Just one look"), tr("When something is hidden from me, curiosity burns.")),
    (tr("Watch me"), tr("When someone doubts me, pride drives me on.")),
    (tr("Like back home"), tr("When I hear my own language, I am overcome.")),
    (tr("My fault"), tr("When someone is hurt, guilt gnaws at me.")),
)
OBJECTIVES = (
    tr("Find my missing sister"),
    tr("Pay off an old debt"),
    tr("Clear my name"),
    tr("Deliver a sealed letter"),
    tr("Earn the group’s trust"),
    tr("Learn who betrayed us"),
    tr("See my home again"),
    tr("Outdo my old master"),
)
EMPREINTES = (
    tr("A childhood on the road"),
    tr("Steady hands"),
    tr("Reads faces"),
    tr("Never gives up"),
    tr("Silver tongue"),
    tr("Quick as a cat"),
    tr("A scholar’s memory"),
    tr("Strong as an ox"),
)
MARQUES = (
    tr("Knows the back streets"),
    tr("A friend at the guard post"),
    tr("A scar that people recognise"),
    tr("Survived the great fire"),
    tr("Sleeps with one eye open"),
    tr("Speaks the smugglers’ slang"),
    tr("A price on my head"),
    tr("Owed a favour in high places"),
)
BACKPACK = (
    tr("Rope and hook"),
    tr("Storm lantern"),
    tr("Set of lock picks"),
    tr("Half of a map"),
    tr("Surgeon’s kit"),
    tr("Reversible coat"),
    tr("Cracked spyglass"),
    tr("Letter of introduction"),
)
