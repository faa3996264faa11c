"""Text that is translated when it is shown, and folding for searches."""

import gettext
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

import resources

if TYPE_CHECKING:
    from fractions import Fraction

LANGUAGES = ("en", "fr")
DOMAIN, LOCALES = "cartable", resources.FOLDER / "locale"
_language = "en"
_of_thread: ContextVar[str] = ContextVar("language")

Agreement = Literal["neutral", "feminine", "masculine"]
"""How French agrees with a character. "neutral" is wording that needs neither form."""
_agreement: ContextVar[Agreement] = ContextVar("agreement", default="neutral")


def set_language(code: str) -> None:
    """Takes a language or a locale name ("fr_CA"); anything we lack falls back to English."""
    global _language
    short = code[:2].lower()
    _language = short if short in LANGUAGES else "en"


def language() -> str:
    return _of_thread.get(_language)


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """For this thread alone, so that an export leaves the window's language as it is."""
    token = _of_thread.set(code)
    try:
        yield
    finally:
        _of_thread.reset(token)


@contextmanager
def agreeing(agreement: Agreement) -> Iterator[None]:
    """Each text that is turned into a string meanwhile takes its feminine or masculine French, if any."""
    token = _agreement.set(agreement)
    try:
        yield
    finally:
        _agreement.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == "en" else gettext.translation(DOMAIN, LOCALES, [code])


class _Blank(gettext.NullTranslations):
    def pgettext(self, context: str, message: str) -> str:
        return ""

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return ""


@cache
def _agreed_forms(code: str) -> gettext.NullTranslations:
    """The catalogue, but with an empty text, and not the English, for one that it lacks."""
    catalogue = gettext.translation(DOMAIN, LOCALES, [code])
    catalogue.add_fallback(_Blank())
    return catalogue


class Text(Struct, frozen=True):
    """Becomes a string in the current language through `str`."""


# A plain `str` is a user's own words, or a symbol: it is never translated.
DisplayText = Text | str


class Message(Text, frozen=True):
    source: str
    values: tuple[tuple[str, object], ...] = ()
    context: str = ""
    plural: str = ""
    count: int = 0

    def pattern(self, code: str, agreement: Agreement = "neutral") -> str:
        """In that language, with its placeholders."""
        if agreement != "neutral" and code != "en":
            context = f"{self.context}.{agreement}".lstrip(".")
            if form := self._looked_up(_agreed_forms(code), context):
                return form
        return self._looked_up(_catalogue(code), self.context)

    def _looked_up(self, catalogue: gettext.NullTranslations, context: str) -> str:
        if self.plural and context:
            return catalogue.npgettext(context, self.source, self.plural, abs(self.count))
        if self.plural:
            return catalogue.ngettext(self.source, self.plural, abs(self.count))
        return catalogue.pgettext(context, self.source) if context else catalogue.gettext(self.source)

    def __str__(self) -> str:
        pattern, values = self.pattern(language(), _agreement.get()), dict(self.values)
        if ":de}" in pattern or ":à}" in pattern:
            values = {name: _Complement(value) for name, value in values.items()}
        return pattern.format(n=self.count, **values)


_ELIDED = re.compile("[aeiou]|y[^aeiou]")
_CONTRACTED = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}


class _Complement(str):
    """A value that French writes `{name:de}` or `{name:à}`, to get « d’Éloïse », « du MJ » or « au PP »."""

    def __format__(self, preposition: str) -> str:
        article, _, rest = str(self).partition(" ")
        if contracted := _CONTRACTED.get(f"{preposition} {article}"):
            return f"{contracted} {rest}"
        if preposition == "de" and _ELIDED.match(fold(self)):
            return "d’" + self
        return " ".join(filter(None, (preposition, self)))


class Agreed(Text, frozen=True):
    text: Text
    agreement: Agreement

    def __str__(self) -> str:
        with agreeing(self.agreement):
            return str(self.text)


class Gendered(Text, frozen=True):
    """A user's own word, with the French feminine that they gave it."""

    word: "DisplayText"
    feminine: str

    def __str__(self) -> str:
        return self.feminine if (language(), _agreement.get()) == ("fr", "feminine") else str(self.word)


class Joined(Text, frozen=True):
    parts: tuple[DisplayText, ...]
    separator: str

    def __str__(self) -> str:
        return self.separator.join(map(str, self.parts))


class Decimal(Text, frozen=True):
    """A number to one decimal place, with the language's separator."""

    value: "Fraction"

    def __str__(self) -> str:
        whole, tenth = divmod((abs(self.value) * 20 + 1) // 2, 10)
        sign = "−" if self.value < 0 and (whole or tenth) else ""
        return f"{sign}{whole}{',' if language() == 'fr' else '.'}{tenth}"


def tr(source: str, /, **values: object) -> Text:
    return Message(source, tuple(values.items()))


def trc(context: str, source: str, /, **values: object) -> Text:
    """For an English text that French renders differently from one place to another."""
    return Message(source, tuple(values.items()), context)


def trn(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """The patterns get the count as `{n}`."""
    return Message(singular, tuple(values.items()), plural=plural, count=count)


def say(source: str, /, **values: object) -> str:
    """`tr`, translated at once."""
    return str(tr(source, **values))


def agreed(text: DisplayText, agreement: Agreement) -> DisplayText:
    """The text, and those inside it, in the French that suits a character."""
    return Agreed(text, agreement) if isinstance(text, Text) else text


def join(parts: Iterable[DisplayText | None], separator: str = " · ") -> DisplayText:
    """Leaves out empty parts, and is itself empty when all are."""
    kept = tuple(part for part in parts if part)
    return Joined(kept, separator) if kept else ""


def enumerated(parts: Iterable[DisplayText]) -> DisplayText:
    """As in "a, b and c". Leaves out empty parts, and is itself empty when all are."""
    *others, last = [part for part in parts if part] or [""]
    return tr("{others} and {last}", others=join(others, ", "), last=last) if others else last


def sentence(words: DisplayText) -> DisplayText:
    """With a full stop, unless it is empty or already ends as a sentence can."""
    ended = str(words).endswith(tuple(".!?…»”"))
    return words if ended or not words else Joined((words, "."), "")


# Before a word in lower case, it is no part of a name.
_ARTICLE = re.compile(r"(?:(?:[Tt]he|[Aa]n?|[Ll]es?|[Ll]a|[Uu]ne?) |[Ll][’'])(\w)")


def starts_with_article(title: str) -> bool:
    """True of "The watchman", and not of "Le Gall"."""
    article = _ARTICLE.match(title)
    return bool(article and article[1].islower())


def in_mid_sentence(title: str) -> str:
    """Takes the capital from its article, if it starts with one."""
    return title[0].lower() + title[1:] if starts_with_article(title) else title


def percent(chance: "Fraction") -> Text:
    """Reads 0 or 100 only for what is impossible or certain."""
    from fractions import Fraction  # Start-up does without it.

    value = chance * 100
    shown: DisplayText
    if chance in (0, 1):
        shown = str(value)
    elif value < Fraction(1, 20):
        shown = Joined(("<", Decimal(Fraction(1, 10))), "\u00a0")
    elif value >= Fraction(1999, 20):
        shown = Joined((">", Decimal(Fraction(999, 10))), "\u00a0")
    else:
        shown = Decimal(value)
    return tr("{number}%", number=shown)


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


# French keeps its no-break spaces.
_BREAKS = re.compile(r"[^\S\u00a0\u202f]+")


def excerpt(words: DisplayText, length: int = 60) -> str:
    """One line of at most `length` characters."""
    line = _BREAKS.sub(" ", str(words)[: length * 4]).strip()
    return line if len(line) <= length else line[: length - 1] + "…"


_UNDECOMPOSED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'"})


def fold(words: str) -> str:
    """Drops case, accents, ligatures and invisible signs, so that "eloise coeur" finds "Éloïse Cœur"."""
    if words.isascii():
        return words.lower()
    letters = unicodedata.normalize("NFKD", words.casefold()).translate(_UNDECOMPOSED)
    return "".join(
        letter
        for letter in letters
        if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
    )
