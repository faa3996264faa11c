"""The game's vocabulary."""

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

SKILLS_OF = {
    "body": ("sneak", "force", "move"),
    "tech": ("tinker", "program", "calculate"),
    "heart": ("contact", "charm", "lead"),
    "mind": ("investigate", "comprehend", "empathize"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS_OF.items() for skill in skills}

CONDITIONS: dict[str, DisplayText] = {
    "upset": tr("Upset"),
    "scared": tr("Scared"),
    "exhausted": tr("Exhausted"),
    "injured": tr("Injured"),
    "broken": tr("Broken"),
}
MILD = ("upset", "scared", "exhausted", "injured")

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
