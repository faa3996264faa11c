"""The game's vocabulary and what no rulebook changes. Its proper names stay French in every language."""

from typing import Literal

from msgspec import Struct

from core.model.text import DisplayText, tr, trc, trn

FATIGUE = "Fatigue"
FORME = "Forme"
LIBERTE = "Liberté"
SOUTENIR = "Soutenir"
FOUR_R = "4R"
HUB = "Hub"


class Base(Struct, frozen=True):
    name: DisplayText
    domain: DisplayText
    hint: DisplayText


BASES = {
    "exp": Base("EXP", trc("base", "general"), tr("For a general action, or when in doubt.")),
    "ce": Base("CE", tr("material, money"), tr("To act through money, goods or premises.")),
    "cc": Base("CC", tr("knowledge, technique"), tr("To act through what you know, or can do.")),
    "cs": Base("CS", tr("reputation, symbols"), tr("To act through your name, a speech or a symbol.")),
    "cr": Base("CR", tr("networks, alliances"), tr("To act through your contacts and allies.")),
}
OWN_CAPITAL_HINT = tr("A capital of this table’s own.")
SKILL_HINT = tr("Each point adds a d10 to the Threshold.")
KNACK_HINT = tr("When it applies, a knack can add a d10, or a second skill.")
FOUR_R_HINT = tr("For a creative gesture that you describe, once per important scene.")
FATIGUE_HINT = tr("Add it to the Threshold to outdo yourself. It then shrinks, and a 1 costs 1 Forme.")

TOOL_EXAMPLES: dict[int, DisplayText] = {
    1: tr("What anyone has in their pockets"),
    2: tr("A makeshift or a lucky find"),
    3: tr("Solid files, or a tradesperson’s kit"),
    4: tr("Professional gear or counsel"),
    5: tr("Something rare, or a union’s backing"),
    6: tr("The means of a whole organisation"),
    7: tr("The might of a state or an industry"),
}
OBSTACLE_EXAMPLES: dict[int, DisplayText] = {
    1: tr("Doubt, or a bit of a muddle"),
    2: tr("A petty boss, or settled distrust"),
    3: tr("Opponents who have got organised"),
    4: tr("An institution stands in the way"),
    5: tr("They know you, and they are ready"),
    6: tr("The state itself steps in"),
    7: tr("State and capital close ranks"),
}
# An avatar of the Autorité is an obstacle: its rank's name, its level, and who it might be.
RANKS: dict[str, tuple[DisplayText, int, DisplayText]] = {
    "middle": (tr("Middle avatar"), 3, tr("Someone who runs a team")),
    "high": (tr("High avatar"), 5, tr("Someone who runs a firm or a police station")),
    "systemic_n6": (tr("Systemic avatar"), 6, tr("Someone who speaks for the system")),
    "systemic_n7": (tr("Systemic avatar"), 7, tr("Someone with the whole system behind them")),
}

FourRDie = Literal[4, 6, 8, 10, 12, 20]
CAMPAIGN_LEVELS = {"rebellion": "Rébellion", "brawl": "Rixe", "revolt": "Révolte", "revolution": "Révolution"}
PURCHASES: dict[str, DisplayText] = {
    "skill": tr("A skill point"),
    "capital": tr("A capital point"),
    "knack": tr("A knack"),
    "organisation": tr("Joining an organisation"),
    "tool": tr("A tool of N3 or more"),
}

EXHAUSTED = 0
FATIGUE_LADDER = (20, 12, 10, 8, 6, 4, EXHAUSTED)


def fatigue_name(sides: int) -> DisplayText:
    return f"d{sides}" if sides else trc("Fatigue die", "Exhausted")


def liberte_points(count: int) -> DisplayText:
    return trn("{n} point of Liberté", "{n} points of Liberté", count)


def fatigue_hint(sides: int) -> DisplayText:
    if not sides:
        return tr("It cannot be used until you rest, or a comrade supports you.")
    return tr("Adds 1 to {sides} to the Threshold, then shrinks one step.", sides=sides)


CLOCK_SIDES: dict[str, DisplayText] = {"opposition": tr("The Autorité"), "players": tr("The Brigade")}
