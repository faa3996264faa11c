"""Tells the words that say what a roll is for from those that could change its result.

Words are matched by their stem, without case or accents. When in doubt, they could count.
"""

import re

from core.model.text import fold
from core.rules.formula_numbers import NUMBER_WORD

TARGET = re.compile(
    r"(?:[<>]=?|\b(?:vs\.?|versus|contre|against|d[cd]|ac|ca|nd|sd|difficult[éey]|seuil))\s*([0-9]+)\b",
    re.IGNORECASE,
)
"""A number that the total is to be compared with."""

_LETTER = r"[^\W\d_]"
_THE = r"(?:(?:the|les?|la)\s+|l['’])"
_OPERATORS = r"[\d+*/^%!<>=±⁄{}\[\]]|(?<!\w)-(?=\S)"
_ARITHMETIC = (
    r"plus|minus|moins|less|fois|times|divi[sd]\w*|multipl\w*|r?ajout\w*|add(?:s|ed|ing|ition\w*)?"
    r"|soustra\w*|subtract\w*|retranch\w*|dedui\w*|deduct(?!ion)\w*|bonus|malus|penal(?:ty|ties|i[tsz]\w+)"
    r"|mods?|modif|modifie[rds]*|modifiees?|modificateurs?|(?:in|de)creas\w*|augment\w*|diminu\w*|redu[ic]\w*"
    r"|accrue?s?|m(?:aj|in)or(?:e|at|ant)\w*|boost\w*|amplifi\w*|lowered|raised|capped|plafonn\w*"
    r"|(?:re|de)?doubl\w*|tripl\w*|\w+uple[eds]*|twice|thrice|half|halv\w+|moitie|demie?s?|tiers|quarts?"
    r"|dozens?|\w+zaines?|(?:vingt|trent|cent)aines?|au\s+(?:carre|cube)|squared|cubed|negati(?:f|ve)s?"
    r"|inverse[eds]*|inverted|reversed|pour\s?cent\w*|percent\w*|arrondi\w*|rounded|round\s+(?:up|down)"
    r"|m(?:in|ax)(?:i|ed|imum|imale?s?|imaux|imi[sz]\w+)?|moyenne|averag\w+|avg|median\w*|chacune?|each"
)
_RULES = (
    r"explo(?!r|it)\w*|implo[sd]\w*|acing|aces|re-?(?:roll|throw)\w*|relanc\w*|rejou\w*|rejet[et]\w*|again"
    r"|a\s+(?:refaire|recommencer|retirer|repeter)|redo\w{0,2}|repeated|repetee?s?"
    r"|crits?|critiques?|criticals?|(?:dis|des)?(?:ad|a)vantag\w*|(?:dis|des)(?:ad|a)v|adv|avtg?"
    r"|(?:high|low|great|larg|bigg|small)e(?:r|st)|lesser|least|best|better|wors[te]|meilleure?s?|pires?"
    r"|moindres?|k[hl]|ones|sixes|les\s+(?:as|uns)|dice|faces|sides|sided|\w+(?:edr(?:e|ique)s?|hedr\w+)"
    r"|\w+[ao]gona(?:le?s?|ux)|pyramida\w+|sauf|except(?:e|ing)?|hormis|exclu[ads]\w*"
    r"|compound\w*|penetrating|whichever|amoindri\w*|facettes|per|a\s+l['’]envers|(?:second|another)\s+time"
    r"|(?:avec|with)\s+(?:(?:la|ma|sa|my)\s+)?(?:force|strength|str|dex\w*|inspiration)"
)
# The dice of a throw that a rule can single out.
_SOME_DICE = (
    r"high|low|top|bottom|middle|first|last|second|odds?|evens?|hauts?|bas|grands?|petits?|gros|forts?"
    r"|faibles?|milieu|centre|premiers?|derniers?|(?:im)?pairs?|(?:sup|inf)erieure?s?|extremes?"
    r"|succes\w*|reussites|echecs?|failures|rates?"
)
_PICKING = (
    r"(?:keep|drop|take|discard|remov|without|but|bar|only|gard|conserv|prend|pren|retir|reten|enlev|ecart|ote"
    rf"|ignor|compt|count|sans|refai)\w*\s+{_THE}?(?:{_SOME_DICE})"
)
_COUNTS = re.compile(rf"{_OPERATORS}|{fold(NUMBER_WORD)}|\b(?:{_ARITHMETIC}|{_RULES}|{_PICKING})\b")

# These count only as the whole label: "2d6 keep" does, and "d20 to keep watch" does not.
_ALONE = (
    rf"(?:celui\s+du\s+|du\s+|{_THE})?(?:{_SOME_DICE})(?:\s+(?:only|seulement))?"
    r"|keep|drop|garder|refai\w+|retry|encore|bis|ter|mean|moyen|mid|ace|wild|ouverte?s?|open(?:.ended)?"
    r"|sans\s+limite|hits|separe\w*|separate\w*|(?:un)?lucky|(?:mal)?chanceux|[ivx]+"
    r"|flip(?:ped)?|uniques?|difference|ecart|produit|product|eleve|par\s+\w+"
)
# These count at its start, as does a participle with its complement: "weakened by", "amputé de".
_FIRST = r"r[or]?|k|d[hlf]?|c[sf]|[epx]|et|and|ou|or|i{2,3}|\w{3,}ed\s+by"
_WHOLE_RULE = re.compile(rf"\W*(?:(?:{_ALONE})\W*$|(?:{_FIRST})(?![\w'’-]))")
_WITH_ACCENTS = re.compile(
    r"(?<!de )\bdés?\b|\bcôtés\b|^\W*\w{3,}(?<![in]t)és?\s+(?:de|du|par|d['’])", re.IGNORECASE
)

_OF_THE_ROLL = (
    rf"{_SOME_DICE}|de|as|tout|jet|lancer|tirage|resultat|total|score|chiffre|nombre|valeur|somme|meme|autre"
    r"|mauvais|nul|suivant|degats?|niveau|rang|competence|maitrise|force|dex\w*|agilite|con(?:stitution)?"
    r"|int(?:elligence)?|sag(?:esse)?|cha(?:risme|nce)?|physique|tech|coeur|esprit|fatigue|exp"
)
# Everyday uses of words and signs that otherwise count. What a group holds is still looked at.
_HARMLESS = re.compile(
    rf"\b(?:une?|one)\s+(?!more|less|extra|suppl|autre)(?={_LETTER})|\b(?:quelqu|l)['’]une?\b"
    r"|\b(?:plus|moins)\s+(?:vite|loin|pres|tot|tard|longtemps)\b|\b(?:esprit|sens)\s+critique\b"
    rf"|(?<={_LETTER})/(?={_LETTER})|(?<={_LETTER}{{2}})\s?!(?![!\d])"
    r"|\b(?:demie?|half)-(?:tour|el[fv]|or[cq]|frere|soeur|dieu|heure|lune|finale|cercle|geant|sommeil"
    r"|brother|sister|giant|dragon|blood|moon|asleep|open)\w*"
    rf"|\b(?:relancer\s+(?:(?:l[ea]|son|sa)\s+|l['’])|ajouter\s+(?:du\s+|de\s+la\s+|de\s+l['’]))"
    rf"(?!(?:{_OF_THE_ROLL})\b)(?={_LETTER}{{3}})"
    rf"|\b(?!(?:contre|difficulte|seuil|sur|par|les|des|avec)\b)({_LETTER}{{3,}})\s+neuf(?=\W*$)"
)
# After several dice, "le mieux" or "the nearest" could choose among them.
_ONE_OF_THEM = re.compile(rf"\W*(?:{_THE}|au\s+)\w+\W*$")
# As R2D2. After several dice, it could say which to throw again and which to drop.
_CODE_NAME = re.compile(r"\b(?!R1)[A-WYZ]-?\d-?(?!D[468])[A-WYZ]{1,2}\d?\b")

_INTRODUCES_ONE_DIE = re.compile(
    r"(?:^|[:,!]|\b(?:a|an|the|le|au|ce|mon|ton|son|roll|throw|lance[rz]?|jette[rz]?|(?:jet|lancer)\s+d[eu]"
    r"|degats|dommages|damage|soins?|attaque|attack|initiative))\s*$"
)
_QUANTITY = re.compile(
    r"\b(?:plusieurs|quelques|divers|maints|nombreux|autant|tous|chaque|autres?|paires?|poignees?|bunch\s+\w+|second"
    r"|several|some|few|many|all|both|every|another|more|extra|couple|pairs?|des?|du|of|[lmtsc]es|[nv]os)\s*$"
)
_PURPOSE = re.compile(r"\W*(?:$|[<>:]|(?:pour|for|to|contre|against|vs|de\s+degats|damage)\b)")


def could_count(words: str, one_die: bool) -> bool:
    """Whether the words hold a number, an operator or a rule of dice. `one_die`: the formula throws one."""
    if _WITH_ACCENTS.search(words):
        return True
    folded = fold(_CODE_NAME.sub("name", words) if one_die else words)
    if not one_die and _ONE_OF_THEM.match(folded):
        return True
    return bool(_WHOLE_RULE.match(folded) or _COUNTS.search(_HARMLESS.sub(r" \1", folded)))


def could_say_how_many(words: str, sides: str) -> bool:
    """Whether the words just before a die that has no count could stand for one, as in "plusieurs d6"."""
    folded = fold(words)
    if _INTRODUCES_ONE_DIE.search(folded):
        return False
    # A d20 or a d100 is nearly always thrown alone.
    return sides not in ("20", "100", "%") or bool(_QUANTITY.search(folded))


def could_say_which_die(words: str) -> bool:
    """Whether the words just after dice that have no sides could give them, as in "un dé octogonal"."""
    return not _PURPOSE.match(fold(words))
