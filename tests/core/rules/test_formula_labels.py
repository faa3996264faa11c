"""The words around a formula are its label only if they could not change its result."""

import re
from itertools import product

import pytest

from core.model.errors import Refusal
from core.rules.formula_parser import parse


def listed(*lines):
    return "|".join(lines).split("|")


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("un dé à vingt faces", "1d20"),
        ("Lance un dé à douze côtés", "1d12"),
        ("un dé cent", "1d100"),
        ("2d6 plus un", "2d6+1"),
        ("2d6 moins deux", "2d6−2"),
        ("2d6 + trois", "2d6+3"),
        ("2d6 fois deux", "2d6×2"),
        ("2d6 plus un d4", "2d6+1d4"),
        ("d20 minus eleven", "1d20−11"),
        ("vingt-deux d6", "22d6"),
        ("vingt deux d6", "22d6"),
        ("vingt et un dés", "21d6"),
        ("DIX-SEPT d4", "17d4"),
        ("twenty-two d6", "22d6"),
        ("d6 plus soixante et onze", "1d6+71"),
        ("un dé à quatre-vingts faces", "1d80"),
        ("d6 plus quatre-vingt-dix-neuf", "1d6+99"),
        ("d6 plus one hundred", "1d6+100"),
        ("2d6 ➕ 1", "2d6+1"),
    ],
)
def test_numbers_in_words_are_read(typed, notation):
    assert (parse(typed).notation, parse(typed).words) == (notation, "")


@pytest.mark.parametrize(
    "typed",
    listed(
        "3d10!>=8|d10!>9|5d10+1>=8|4d6kh3>=5|5d10 difficulté 6|5d6>=5>=2|2d[1,4]|2d6[+1]|2d6[r1]|2d{1,4}",
        "2d6 plus force|2d6 plus une épée|2d6 et un|2d6 et deux|3d6 moins un dé|2d6 et un dé",
        "2d6 un de plus|2d6 divisé par deux|2d6 doublé|la moitié de 2d6|double 2d6|half of 2d6|2d6 twice",
        "2d6 au carré|2d6 max|trois-deux d6|deux cents d6|deux fois 2d6 deux fois|Force+d6|demi-d6",
        "moins d6|2d6 feu + force|2d6 feu -force|2d6 en relançant les as|2d6, reroll ones",
        "3d6 qui explosent|2d20 take the higher|2d20 garde le haut|4d6 keep|avantage d20",
        "d20 attaque avec désavantage|d100 ouvert|2d6 dégâts x2|2d6 feu ½|2d6 feu / 2|3d6 feu !!|2d6 bonus",
        "un dé de pourcentage|5d6 compter les succès|3d6+1 chacun|2d6 feu ٣|2d6 ro|2d6 et un point",
        "2d6 one more|d20 avantagé|d20 désavantagé|d20 désav|d20 advantaged|2d20 le moindre|2d20 the greater",
        "3d6 médiane|3d6 middle|3d6 celui du milieu|4d6 sauf le dernier|4d6 without the last|2d20 the weaker",
        "a couple of d6|plusieurs d6|plusieurs d20|une poignée de d6|une flopée de d20|moult d6|several d10",
        "un dé octogonal|un dé bizarre|2 dés (pointus)|3D dodécaèdres|2d6 increased by strength",
        "2d20 le mieux|4d6 bar the last|d6 par niveau|d6 per level|2d6 avec la force|d6 compounding",
        "un dé avec plein de bords|2d6 différence|2d6 a second time",
        "2d6 à refaire|d8 critical hit",
        "2d6 weakened by armour|2d6 amputé de l’armure|2d6 majoré|d6 acing|2d6 II|2d6 critique",
        "d20 relancer le dé|d20 relancer l’échec|4d6 relancer le dernier|d20 ajouter de la force|4d6 R2D2",
        "2d6 demi-dégâts|2d6 half-damage|2d6 neuf|2d6 et neuf|5d10 difficulté neuf|d20 X2D6|d20 feu !2",
    ),
)
def test_words_that_could_change_the_result_are_refused(typed):
    with pytest.raises(Refusal):
        parse(typed)


LABELS = [
    "dégâts",
    "pour ouvrir une porte",
    "pour tromper le garde",
    "pour garder son calme",
    "pour courir plus vite",
    "pour convaincre quelqu’un",
    "pour franchir un mur très haut, sans bruit",
    "dégâts des flammes",
    "pour l’arc-en-ciel",
    "Dune",
    "to keep watch",
    "high jump",
    "to open one door",
    "Attaque !",
    "Saute, Zoé !",
    "demi-tour",
    "half-elf lore",
    "vélo neuf",
    "relancer le moteur",
    "ajouter du sel",
    "esprit critique",
    "Agilité du chat",
    "épée de feu",
    "premiers soins",
]


@pytest.mark.parametrize("label", LABELS)
def test_ordinary_words_are_a_label(label):
    for typed in (f"2d6+1 {label}", f"{label} : 2d6+1", f"2d6[{label}]+1"):
        assert (parse(typed).notation, parse(typed).words) == ("2d6+1", label)


@pytest.mark.parametrize(
    ("typed", "notation", "words"),
    [
        ("d20>=15", "1d20", ">=15"),
        ("d20 R2D2", "1d20", "R2D2"),
        ("Escalade d20", "1d20", "Escalade"),
        ("dégâts d8", "1d8", "dégâts"),
        ("deux dés pour fuir", "2d6", "pour fuir"),
        ("3D esquive", "3d6", "esquive"),
        ("d20+2 escalade DD 15", "1d20+2", "escalade DD 15"),
        ("2d20kh>=15", "2d20kh1", ">=15"),
        ("2d6+1 contre 8", "2d6+1", "contre 8"),
        ("Jet de dés : 2d6", "2d6", "Jet de dés"),
        ("d20 Force/Agilité", "1d20", "Force/Agilité"),
        ("d20 à l’attaque 🎲", "1d20", "à l’attaque 🎲"),
        ("2d6 # plus un, salle 12", "2d6", "plus un, salle 12"),
    ],
)
def test_a_target_for_the_total_and_a_comment_are_noted(typed, notation, words):
    assert (parse(typed).notation, parse(typed).words) == (notation, words)


# Each would change a result. Written from how players speak, not from the parser's lists.
COUNTING = listed(
    "2|+1|-1|*2|/2|x2|^2|!|>=4|[1,4]|1d4|r1|kh1|deux|vingt-deux|seize|twelve|plus un|moins trois",
    "minus one|fois dix|times two|divisé par trois|doubled|halved|avec avantage|with disadvantage",
    "relancer|reroll|explosifs|exploding|garder le meilleur|drop the lowest|sans le pire|plus force",
    "au maximum|arrondi|et un dé|ajouter la force",
)
PLACES = ["{dice} {part}", "{dice}{part}", "{dice} feu {part}", "{dice}, {part} pour voir", "{dice} ({part})"]
PLACES += [
    "{dice}[{part}]",
    "{part} {dice}",
    "{part} : {dice}",
    "{dice} feu {part} + d4",
    "{dice} {part} {part}",
]


@pytest.mark.parametrize("dice", ["2d6", "3d10!", "4d6kh3", "3d8+1", "deux dés"])
def test_a_label_holds_no_number_operator_or_rule(dice):
    read = 0
    for place, part in product(PLACES, COUNTING):
        typed = place.format(dice=dice, part=part)
        try:
            label = parse(typed).words
        except Refusal:
            continue
        read += 1
        # After a word, it is punctuation.
        label = label.replace("feu !", "feu")
        assert set(re.findall(r"\w+|[^\w\s]", label)) <= {"feu", "pour", "voir"}, typed
    assert read >= 20
