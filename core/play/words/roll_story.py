"""Tells the rolls of a game session for a recap, in sentences that vary."""

from collections.abc import Sequence

from core.games import Games
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, enumerated, in_mid_sentence, join, tr, trc, trn
from core.play.words.log_text import EntrySummary, Summarised
from core.play.words.verbs import deed_in

# By tone: a predicate, and a sentence that stands alone.
_OUTCOMES = {
    "great": (tr("does it brilliantly"), tr("It is a resounding success.")),
    "good": (tr("manages it"), tr("It is soon done.")),
    "mixed": (tr("half manages it"), tr("It goes only half well.")),
    "bad": (tr("tries, in vain"), tr("It is no use.")),
    "dire": (tr("tries, and it ends in disaster"), tr("It all ends in disaster.")),
}


class RollTeller:
    """Two rolls in a row are not told the same way, so it counts those that it has told."""

    def __init__(self, games: Games, every_roll: bool = False) -> None:
        self._games, self._count = games, 0
        self._told_tones = tuple(_OUTCOMES) if every_roll else ("great", "dire")

    def sentences(self, rolls: Sequence[Summarised]) -> dict[str, tuple[tuple[AnyEntry, ...], str]]:
        """By the id of its first roll, each sentence of one scene, with the rolls that it tells.

        A roll with no stake is told if it has an opponent or a note, or went as well or as badly as can be.
        Those that would read the same share a sentence.
        """
        alike: dict[object, list[Summarised]] = {}
        for entry, summary in rolls:
            if summary.stake.strip() or summary.note:
                alike[entry.id] = [(entry, summary)]
            elif summary.against or summary.display.tone in self._told_tones:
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
        if deed := deed_in(what):
            if own:
                return join((_deed(summary, tr("tries to {deed}", deed=deed)), alone), " ")
            ways = _ways_to_tell(deed)[display.tone]
            return _deed(summary, ways[(self._count - 1) % len(ways)])
        if what.endswith(tuple("!…")) and not own:
            # It tells what happens, and holds nothing that "it" could stand for.
            return join((what, _deed(summary, _without_stake(summary, 1))), " ")
        if self._count % 2 or is_asked:
            return join((question, _deed(summary, predicate)), " ")
        return join((_deed(summary, tr("steps in: “{what}”", what=what)), alone), " ")


def _ways_to_tell(deed: str) -> dict[str, tuple[DisplayText, ...]]:
    """By tone, predicates that say what was tried and how it went."""
    return {
        "great": (
            tr("manages to {deed}, and does it brilliantly", deed=deed),
            tr("makes it look easy to {deed}", deed=deed),
        ),
        "good": (
            tr("manages to {deed}", deed=deed),
            tr("finds a way to {deed}", deed=deed),
            tr("sets out to {deed}, and succeeds", deed=deed),
        ),
        "mixed": (tr("tries to {deed}, and only half succeeds", deed=deed),),
        "bad": (tr("tries in vain to {deed}", deed=deed), tr("fails to {deed}", deed=deed)),
        "dire": (tr("tries to {deed}, and it all ends in disaster", deed=deed),),
    }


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
    opponents = enumerated(trc("facing", "{name}", name=in_mid_sentence(one)) for one in summary.against)
    name = summary.who or tr("the group")
    return tr("Facing {opponents}, {name} {does}.", opponents=opponents, name=name, does=predicate)
