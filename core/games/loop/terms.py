"""The book's vocabulary. Rules read skills, conditions, types and hints from their `Variant`."""

from core.model.text import DisplayText, tr, trc

ATTRIBUTES: dict[str, DisplayText] = {
    "body": tr("Body"),
    "tech": tr("Tech"),
    "heart": tr("Heart"),
    "mind": tr("Mind"),
}

SKILLS: dict[str, DisplayText] = {
    "sneak": tr("Sneak"),
    "force": tr("Force"),
    "move": trc("skill", "Move"),
    "tinker": tr("Tinker"),
    "program": tr("Program"),
    "calculate": tr("Calculate"),
    "contact": tr("Contact"),
    "charm": tr("Charm"),
    "lead": tr("Lead"),
    "investigate": tr("Investigate"),
    "comprehend": tr("Comprehend"),
    "empathize": tr("Empathize"),
}

_SKILLS_OF = {
    "body": ("sneak", "force", "move"),
    "tech": ("tinker", "program", "calculate"),
    "heart": ("contact", "charm", "lead"),
    "mind": ("investigate", "comprehend", "empathize"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in _SKILLS_OF.items() for skill in skills}

MILD_CONDITIONS: dict[str, DisplayText] = {
    "upset": tr("Upset"),
    "scared": tr("Scared"),
    "exhausted": tr("Exhausted"),
    "injured": tr("Injured"),
}
CONDITIONS = MILD_CONDITIONS | {"broken": tr("Broken")}
NAMES = ATTRIBUTES | SKILLS | CONDITIONS

TYPES: dict[str, tuple[DisplayText, tuple[str, ...]]] = {
    "bookworm": (tr("Bookworm"), ("calculate", "investigate", "comprehend")),
    "geek": (tr("Computer Geek"), ("calculate", "program", "comprehend")),
    "hick": (tr("Hick"), ("force", "move", "tinker")),
    "jock": (tr("Jock"), ("force", "move", "contact")),
    "popular": (tr("Popular Kid"), ("contact", "charm", "lead")),
    "rocker": (tr("Rocker"), ("move", "charm", "empathize")),
    "troublemaker": (tr("Troublemaker"), ("force", "sneak", "lead")),
    "weirdo": (tr("Weirdo"), ("sneak", "investigate", "empathize")),
    "hustler": (tr("Hustler"), ("program", "lead", "contact")),
    "show_off": (tr("Show-off"), ("move", "tinker", "lead")),
    "inventor": (tr("Inventor"), ("calculate", "tinker", "program")),
    "roleplayer": (tr("Roleplayer"), ("comprehend", "investigate", "empathize")),
}
OWN_TYPE = "own"

# Those that name no word or figure of a variant. `Variant.hints` adds the others.
HINTS: dict[str, DisplayText] = {
    "body": tr("Running, climbing, scrapping and keeping out of sight."),
    "tech": tr("Making sense of machines and robots, and bending them to your will."),
    "heart": tr("Making friends, winning people over and knowing whom to ask."),
    "mind": tr("Noticing, remembering and working things out."),
    "sneak": tr("Hide, creep past, or take something unseen."),
    "force": tr("Lift, shove, fight, and hold out when it hurts."),
    "move": tr("Run, climb, jump and keep your balance."),
    "tinker": tr("Build, mend or operate something mechanical."),
    "program": tr("Write a program, or make a computer or a circuit obey."),
    "calculate": tr("Work out what a machine is for, and how it runs."),
    "contact": tr("Know just the right person, and find them."),
    "charm": tr("Be liked, be believed, and get your way."),
    "lead": tr("Rally the gang behind a plan, or comfort a friend."),
    "investigate": tr("Spot what is hidden, and read a clue."),
    "comprehend": tr("Know the answer, or dig it out of a library."),
    "empathize": tr("Sense what someone feels, and what would sway them."),
    "upset": tr("Angry or sad: one die less on every roll."),
    "scared": tr("Fear has hold of you: one die less on every roll."),
    "exhausted": tr("Out of breath or of sleep: one die less on every roll."),
    "injured": tr("Something hurts: one die less on every roll."),
    "broken": tr("It is all too much: every roll fails until you are looked after."),
    "conditions": tr("What setbacks leave behind. A scene with your Anchor or at the hideout heals them."),
    "pride": tr("What makes you feel strong. Once per game session, it adds a success."),
    # The placeholder on the sheet, and the title in the guide.
    "pride_question": tr("What makes you feel strong?"),
    "pride_step": tr("What makes you stand tall?"),
    "risk_question": tr("Did you take a risk for the others?"),
    "iconic_item": tr("The thing that is yours alone: 2 more dice whenever it helps."),
    "kept_dice": tr("Dice earned by an effect. They serve for one roll, before the Mystery ends."),
    "age": tr("Each year gives an attribute point, and takes away a point of Luck."),
    "problem": tr("A worry of everyday life, which the GM will bring into the story."),
    "drive": tr("Why you go after Mysteries, in spite of the danger."),
    "anchor": tr("The person who comforts you. A scene together heals all your conditions."),
    "hideout": tr("The gang’s safe place. A scene there together heals all conditions."),
}
