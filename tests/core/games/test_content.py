import re
import tomllib

import pytest

import resources
from core.games import BUILT_IN
from core.model.text import LANGUAGES, in_language, set_language
from core.model.values import InvalidValue
from core.rules import content
from core.rules.outline import ChapterOutline

FIRST_NAMES = resources.FOLDER / "games" / "common" / "first_names.toml"
FILES = sorted({*(resources.FOLDER / "games").glob("*/*.toml")} - {FIRST_NAMES})
# Their values are ids or proper names. Any other string is a text that lacks a language.
NOT_TEXTS = re.compile(r"names|first_names|surnames|who|picture")
PROPER_NAMES = {"Lucien Barral", "Odile Ferrand", "Soutenir"}.union(
    *tomllib.loads(FIRST_NAMES.read_text("utf-8")).values()
)
# The same in a starting point, which also has formulas.
NOT_TEXTS_OF_A_GAME = re.compile(r"colour|sample|start|max|count|value|if|cost|effects|reroll")
BAD_FRENCH = re.compile(r"""['"“”]|\.\.\.|(?<!\u00a0)(?<!\u202f)([;?!»]|:(?!\S))|«(?![\u00a0\u202f])|  """)


def leaves(data, key=""):
    """Each string and each table of languages, with the key above it."""
    if isinstance(data, str) or (isinstance(data, dict) and data.keys() & set(LANGUAGES)):
        yield key, data
    elif isinstance(data, dict | list):
        for name, one in data.items() if isinstance(data, dict) else ((key, one) for one in data):
            yield from leaves(one, name)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_text_has_both_languages_and_french_typography(path):
    found = list(leaves(tomllib.loads(path.read_text(encoding="utf-8"))))
    assert any(isinstance(text, dict) for _, text in found)
    not_texts = NOT_TEXTS_OF_A_GAME if path.parent.name == "own" else NOT_TEXTS
    for key, text in found:
        if isinstance(text, str):
            assert not_texts.fullmatch(key) or text in PROPER_NAMES or re.fullmatch(r"[a-z0-9_-]+", text), (
                text
            )
        else:
            assert text.keys() == {"en", "fr"} and all(one.strip() for one in text.values()), text
            assert not BAD_FRENCH.search(text["fr"]), text["fr"]
            assert not re.search("['\"]", text["en"]), text["en"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", list(BUILT_IN), ids=lambda game: game.id)
def test_links_and_pictures_lead_somewhere(game, language):
    set_language(language)
    for chapter in (game.outline(), game.story().chapter):
        # A link within a sentence may start in lower case.
        titles = [page.title.casefold() for page in chapter.pages]
        linked = {
            one for page in chapter.pages for one in re.findall(r"\[\[(.*?)]]", page.text + page.gm_text)
        }
        assert linked and set(map(str.casefold, linked)) <= set(titles) and len(titles) == len(set(titles))
    pictures = {page.picture for page in game.story().chapter.pages} - {""}
    assert pictures == {path.name for path in content.folder_of(game.id).glob("*.png")}


def test_content_follows_the_language():
    names = []
    for language in ("en", "fr", "en"):
        with in_language(language):
            names.append(BUILT_IN["impact"].example().name)
    assert names == ["The Lower Town", "Ville basse", "The Lower Town"]


PAGE = 'title = "A"\n[[pages]]\ncategory = "note"\ntitle = "B"\n[[pages]]\n'


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (PAGE + 'category = "note"\ntitle = { en = "C" }', r", pages\[1\].title: must have a text under"),
        (PAGE + 'category = "note"\ntitle = { en = "C", fr = 3 }', r", pages\[1\].title: must have a text"),
        (PAGE + 'category = "note"\ntitle = { en = "C", fr = "D", de = "E" }', r", pages\[1\].title: must"),
        (PAGE + 'category = "shop"\ntitle = "C"', r", pages\[1\].category: 'shop' is not one of"),
        (PAGE + 'category = "note"\ntitle = "C"\ntxet = "D"', r", pages\[1\]: unknown field “txet”"),
        ("pages = []", ": the field “title” is missing"),
        ('title = "A"\npages = [,', ": .*line 2"),
    ],
)
def test_a_bad_file_is_named_with_its_key(tmp_path, monkeypatch, written, told):
    monkeypatch.setattr(content, "folder_of", lambda game_id: tmp_path)
    (tmp_path / "outline.toml").write_text(written, encoding="utf-8")
    with pytest.raises(InvalidValue) as refused:
        content.read("any", "outline", ChapterOutline)
    assert re.search("outline.toml" + told, str(refused.value.reason))
