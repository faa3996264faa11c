"""Tells the rolls of a game session for a recap, in sentences that vary."""

import re
from collections.abc import Sequence

from core.games import Games
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, enumerated, join, tr, trc, trn
from core.play.words.log_text import EntrySummary, Summarised

# By tone: a predicate, and a sentence that stands alone.
_OUTCOMES = {
    "great": (tr("does it brilliantly"), tr("It is a resounding success.")),
    "good": (tr("manages it"), tr("Mission accomplished.")),
    "mixed": (tr("half manages it"), tr("It goes only half well.")),
    "bad": (tr("tries, in vain"), tr("It is no use.")),
    "dire": (tr("tries, and it ends in disaster"), tr("It all ends in disaster.")),
}
_OTHERWISE = {"good": tr("It is soon done."), "bad": tr("But nothing comes of it.")}
# Before a word in lower case, it is no part of a name.
_ARTICLE = re.compile(r"(?:(?:The|An?|Les?|La|Une?) |L[’'])(\w)")


class RollTeller:
    """Two rolls in a row are not told the same way, so it counts those that it has told."""

    def __init__(self, games: Games) -> None:
        self._games, self._count = games, 0

    def sentences(self, rolls: Sequence[Summarised]) -> dict[str, tuple[tuple[AnyEntry, ...], str]]:
        """By the id of its first roll, each sentence of one scene, with the rolls that it tells.

        A roll with no stake is told if it has an opponent or a note, or went as well or as badly as can be.
        Those that would read the same share a sentence.
        """
        alike: dict[object, list[Summarised]] = {}
        for entry, summary in rolls:
            if summary.stake.strip() or summary.note:
                alike[entry.id] = [(entry, summary)]
            elif summary.against or summary.display.tone in ("great", "dire"):
                key = (str(summary.who), summary.against, summary.display.tone)
                alike.setdefault(key, []).append((entry, summary))
        return {
            run[0][0].id: (tuple(entry for entry, _ in run), str(self._words(*run[0], len(run))))
            for run in alike.values()
        }

    def _words(self, entry: AnyEntry, summary: EntrySummary, times: int) -> DisplayText:
        display, what = summary.display, " ".join(summary.stake.split()).rstrip(".")
        if not what:
            return _deed(summary, _without_stake(summary, times))
        is_asked = what.endswith(tuple("?!…"))
        question = what if is_asked else tr("{question}?", question=what)
        if entry.plain:
            return join((question, tr("The dice decide ({outcome}).", outcome=display.title)), " ")
        if display.tone not in _OUTCOMES:
            return join((question, _deed(summary, tr("has a go"))), " ")
        own = self._games.of(entry).sentences.outcomes.get(display.outcome or "")
        predicate, alone = own or _OUTCOMES[display.tone]
        self._count += 1
        if self._count % 2 or is_asked:
            return join((question, _deed(summary, predicate)), " ")
        aim = tr("has one aim: “{what}”", what=what)
        if self._count % 4 == 0:
            aim, alone = tr("steps in: “{what}”", what=what), _OTHERWISE.get(display.tone, alone)
        return join((_deed(summary, aim), alone), " ")


def _without_stake(summary: EntrySummary, times: int) -> DisplayText:
    return {
        "great": trn("pulls off a feat", "pulls off {n} feats", times),
        "good": trn("comes out on top", "comes out on top {n} times", times),
        "mixed": tr("has mixed fortunes"),
        "bad": trn("suffers a setback", "suffers {n} setbacks", times),
        "dire": trn("meets with disaster", "meets with disaster {n} times", times),
    }.get(summary.display.tone, tr("has a go"))


def _deed(summary: EntrySummary, predicate: DisplayText) -> DisplayText:
    if not summary.against:
        return tr("{name} {does}.", name=summary.who or tr("Someone"), does=predicate)
    opponents = enumerated(trc("facing", "{name}", name=_in_mid_sentence(one)) for one in summary.against)
    name = summary.who or tr("the group")
    return tr("Facing {opponents}, {name} {does}.", opponents=opponents, name=name, does=predicate)


def _in_mid_sentence(title: str) -> str:
    """Takes the capital from "The watchman", and leaves it to "Le Gall"."""
    article = _ARTICLE.match(title)
    return title[0].lower() + title[1:] if article and article[1].islower() else title
