"""What the guide suggests to a Kid of any type."""

from core.model.text import DisplayText, tr

ByType = dict[str, tuple[DisplayText, ...]]

PITCHES = {
    "bookworm": tr("You have read the answer somewhere."),
    "geek": tr("Machines listen to you better than people do."),
    "hick": tr("You can mend a tractor and track a fox."),
    "jock": tr("You are always picked first."),
    "popular": tr("Everyone knows your name."),
    "rocker": tr("Your headphones never leave you."),
    "troublemaker": tr("“Keep out” is an invitation."),
    "weirdo": tr("You notice what nobody looks at."),
    "hustler": tr("You always know someone who can get it."),
    "show_off": tr("It only counts if someone is watching."),
    "inventor": tr("Your bedroom smells of solder."),
    "roleplayer": tr("You have already survived a hundred dungeons."),
}
NAMES = (
    "Agnès", "Alice", "Amel", "Anna", "Antoine", "Aurélie", "Bastien", "Bruno",
    "Camille", "Cédric", "Céline", "Chloé", "Damien", "David", "Delphine", "Elsa",
    "Émilie", "Erik", "Fabien", "Fanny", "Farid", "Hugo", "Inès", "Jonas",
    "Julie", "Karin", "Laure", "Léna", "Linh", "Loïc", "Lucas", "Maja",
    "Manon", "Mathieu", "Mehdi", "Mina", "Moussa", "Nils", "Nora", "Olivier",
    "Paula", "Rémi", "Sandra", "Simon", "Sonia", "Thomas", "Vincent", "Yann",
)  # fmt: skip
# About another Kid. The guide shows them four at a time, as it does PEOPLE.
BONDS = (
    tr("We have shared everything since nursery school."),
    tr("We argue all the time, and never for long."),
    tr("I would love to have that much courage."),
    tr("We have a secret that the others do not know."),
    tr("I owe them a huge favour."),
    tr("I promised their parents to keep watch."),
    tr("Everything is a contest between us."),
    tr("Nobody makes me laugh as much."),
    tr("I said something mean, and never said sorry."),
    tr("We understand each other without a word."),
    tr("I am sure that they are hiding something."),
    tr("I want so much to impress them."),
)
# An NPC, and the relationship.
PEOPLE = (
    (tr("Mr Lenoir"), tr("Our teacher takes notes about the Loop in secret.")),
    (tr("Officer Roy"), tr("She is the only adult who half believes me.")),
    (tr("Big Franck"), tr("He waits for me at the gate after school.")),
    (tr("Dr Sandberg"), tr("She gave me a box to keep, then vanished.")),
    (tr("The new girl"), tr("She knew my name before we met.")),
    (tr("Paulo the postman"), tr("He tells me everything he sees on his round.")),
    (tr("Mrs Keller"), tr("Our neighbour’s cellar hums at night.")),
    (tr("My cousin Théo"), tr("He guards the Loop, and no longer sleeps.")),
    (tr("Miss Aubry"), tr("The librarian lends me books that are not in the catalogue.")),
    (tr("Old Gustave"), tr("He lets me rummage in his scrapyard, except for one shed.")),
    (tr("Sonia the babysitter"), tr("She pays me in sweets to keep quiet about her outings.")),
    (tr("Coach Morel"), tr("He has not been the same since he fell in the lake.")),
    (tr("The radio ham"), tr("We talk every evening, and I have never seen his face.")),
    (tr("My aunt Odile"), tr("The Loop fired her, and she wants me to fetch her notebooks.")),
)
DESCRIPTIONS = (
    tr("Grazed knees and a jumper two sizes too big."),
    tr("Freckles, braces and a huge laugh."),
    tr("A fringe down to the nose, hands in pockets."),
    tr("A neon tracksuit that you can see from afar."),
    tr("The same red cap, summer and winter."),
    tr("Inky fingers and laces always undone."),
)
SONGS = (
    tr("The summer hit, taped off the radio"),
    tr("The theme of my favourite cartoon"),
    tr("The slow song from the last party"),
    tr("A seven-minute guitar solo"),
    tr("The one Mum sings in the car"),
    tr("A synth tune with no words"),
)
