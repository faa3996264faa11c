import re
from fractions import Fraction

import pytest

import resources
from build_scripts import translations
from core.games import BUILT_IN
from core.model.text import LANGUAGES, Message, agreed, excerpt, fold, percent, set_language, tr, trn


def test_every_text_has_one_french_translation():
    assert translations.faults() == []


def test_the_compiled_french_has_every_form_with_its_values():
    set_language("fr")

    class Named(dict):
        def __missing__(self, key):
            return f"{{{key}}}"

    for _, catalogue in translations.catalogues():
        for message in filter(lambda one: one.id, catalogue):
            english, french = (
                (one,) if isinstance(one, str) else one for one in (message.id, message.string)
            )
            for count, source, expected in zip((1, 2), english, french, strict=False):
                names = set(re.findall(r"{(\w+)}", source)) - {"n"}
                assert set(re.findall(r"{(\w+)(?::de|:à)?}", expected)) - {"n"} == names, source
                values = tuple((name, f"{{{name}}}") for name in names)
                plural = english[1] if len(english) > 1 else ""
                context, _ = translations.base_of((message.context, source))
                form = (message.context or "").removeprefix(context or "").lstrip(".") or "neutral"
                shown = str(agreed(Message(english[0], values, context or "", plural, count), form))
                assert shown == re.sub(r"{(\w+):(\w+)}", r"\2 {\1}", expected).format_map(Named(n=count))
                assert not re.search(r"\w·\w|\(e\)", expected), expected
                assert not re.search(r" [;?!»]| %(?![(sr])|« |\w'\w", expected.replace(" » ", "")), expected


def test_a_text_and_those_inside_it_agree_with_a_character():
    text = tr("{field}: {change}", field=tr("Conditions"), change=tr("Upset"))
    assert str(agreed(text, "feminine")) == "Conditions: Upset"
    set_language("fr")
    assert str(agreed(text, "feminine")) == "États\xa0: Contrariée"
    assert str(agreed(agreed(text, "masculine"), "feminine")) == str(text) == "États\xa0: Contrarié"


@pytest.mark.parametrize(
    ("who", "french"),
    [
        ("le MJ", "du MJ"),
        ("l’Intrigueur", "de l’Intrigueur"),
        ("Éloïse", "d’Éloïse"),
        ("Ysé", "d’Ysé"),
        ("Yann", "de Yann"),
        ("Le Gall", "de Le Gall"),
    ],
)
def test_french_contracts_its_prepositions(who, french):
    set_language("fr")
    assert str(tr("Notes for {gm}", gm=who)) == f"Notes {french}"


def test_plurals():
    forms = [trn("{n} die", "{n} dice", count) for count in (0, 1, 2)]
    assert list(map(str, forms)) == ["0 dice", "1 die", "2 dice"]
    set_language("fr_CA")
    assert list(map(str, forms)) == ["0 dé", "1 dé", "2 dés"]


def test_braces_in_a_name_stay_text():
    assert str(tr("Create {name}", name="{0} {name!r}")) == "Create {0} {name!r}"


@pytest.mark.parametrize(
    ("chance", "english", "french"),
    [
        (Fraction(11, 36), "30.6%", "30,6 %"),
        (Fraction(1, 16), "6.3%", "6,3 %"),
        (Fraction(0), "0%", "0 %"),
        (Fraction(1), "100%", "100 %"),
        (Fraction(1, 10**6), "< 0.1%", "< 0,1 %"),
        (1 - Fraction(1, 10**6), "> 99.9%", "> 99,9 %"),
    ],
)
def test_percent(chance, english, french):
    assert str(percent(chance)).replace("\u00a0", " ") == english
    set_language("fr")
    assert str(percent(chance)).replace("\u00a0", " ") == french


def test_folding():
    assert fold("Éloïse CŒUR 🎲") == "eloise coeur 🎲"


def test_each_game_has_its_rules_in_each_language():
    for language in LANGUAGES:
        assert {page.stem for page in (resources.FOLDER / "rules" / language).iterdir()} == set(BUILT_IN.ids)


def test_a_text_inside_an_f_string_is_found():
    assert list(translations.messages_in("""f"{tr('Pictures')} (*.png)" """)) == [(None, "Pictures")]


def test_an_excerpt_keeps_french_spaces():
    assert excerpt(" Forme\u00a0: 4\n\t→ 3 ") == "Forme\u00a0: 4 → 3"
