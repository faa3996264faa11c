"""Tells the words that say what a roll is for from those that could change its result."""

import re

from core.rules.formula_numbers import NUMBER_WORD

TARGET = re.compile(
    r"(?:[<>]=?|\b(?:vs\.?|versus|contre|against|d[cd]|ac|ca|nd|sd|difficult[éey]|seuil))\s*([0-9]+)\b",
    re.IGNORECASE,
)
"""A number that the total is to be compared with."""

_LETTER = r"[^\W\d_]"
# Everyday uses of words and signs that otherwise count.
_HARMLESS = re.compile(
    rf"\b(?:une?|one)\s+(?!more|less|extra|suppl)(?={_LETTER})|\b(?:quelqu|l)['’]une?\b|\bde\s+dés\b"
    r"|\b(?:plus|moins)\s+(?:vite|loin|près|tôt|tard|longtemps)\b"
    rf"|(?<={_LETTER})/(?={_LETTER})",
    re.IGNORECASE,
)
_OPERATORS = r"[\d+*/^%!<>=±⁄{}\[\]]|(?<!\w)-(?=\S)"
_ARITHMETIC = (
    r"plus|minus|moins|fois|times|divi[sd]\w*|multipli\w*|multiply|ajout\w*|add(?:s|ed|ing|ition\w*)?"
    r"|soustra\w*|subtract\w*|retranch\w*|bonus|malus|penalty|p[ée]nalit[ée]s?|mod|modifiers?|modificateurs?"
    r"|doubl\w*|tripl\w*|quadrupl\w*|twice|thrice|half|halved?|moiti[ée]|demie?|tiers|quart|dozen|\w+zaines?"
    r"|au\s+carr[ée]|squared|n[ée]gati(?:f|ve)"
    r"|pour\s?cent\w*|percent\w*|arrondi\w*|rounded|round\s+(?:up|down)"
    r"|m(?:in|ax)(?:i|imum|imale?|imi[sz]\w+)?|moyenne|average|avg|chacune?|each"
)
_RULES = (
    r"explo(?!r|it)\w*|re-?roll\w*|relan[cç]\w*|rejou\w*|again|crit|(?:dis|d[ée]s)?(?:ad|a)vantages?|adv"
    r"|highest|lowest|higher|lower|best|worst|meilleure?s?|pires?|k[hl]|ones|sixes|aces|les\s+(?:as|uns)"
    r"|dés?|dice|faces|côtés|sides|sided"
    r"|(?:keep|drop|take|discard|gard|prend|pren|retir|enl[eè]v|ignor|compt|count|sans|sauf)\w*\s+"
    r"(?:(?:the|les?|la)\s+)?"
    r"(?:high|low|top|bottom|middle|hauts?|bas|grands?|petits?|forts?|faibles?|milieu"
    r"|succ[eè]s\w*|r[ée]ussites)"
)
# These count only where they stand alone, or first: "2d6 keep" does, and "d20 to keep watch" does not.
_ALONE = (
    r"keep|drop|garder|high|low|haut|bas|ouverte?s?|open.ended|sans\s+limite|succ[eè]s\w*|r[ée]ussites|hits"
)
_FIRST = r"r[or]?|k|d[hlf]?|c[sf]|[epx]|et|and"
_COUNTS = re.compile(rf"{_OPERATORS}|{NUMBER_WORD}|\b(?:{_ARITHMETIC}|{_RULES})\b", re.IGNORECASE)
_SHORT_RULE = re.compile(rf"\W*(?:(?:{_ALONE})\W*$|(?:{_FIRST})(?![\w'’-]))", re.IGNORECASE)


def could_count(words: str) -> bool:
    """Whether they hold a number, an operator or a rule of dice."""
    return bool(_SHORT_RULE.match(words) or _COUNTS.search(_HARMLESS.sub(" ", words)))
