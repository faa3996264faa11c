"""What happens to Kids in play, in sentences."""

from collections.abc import Callable, Sequence
from functools import partial

from core.games.loop import terms
from core.games.loop.roll.pool import Options, Pool
from core.games.loop.sheet import Kid
from core.games.loop.variant import Variant
from core.model.changes import Patch
from core.model.documents import shown_name
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, agreed, enumerated, excerpt, join, signed, tr, trc, trn
from core.rules.game import NEW_SCENE, NEW_SESSION
from core.rules.sentences import Predicates, Sentences, changed_rows, quoted

# French that needs no agreement names the condition instead.
_ADJECTIVES = {
    "upset": trc("condition", "upset"),
    "scared": trc("condition", "scared"),
    "exhausted": trc("condition", "exhausted"),
    "injured": trc("condition", "injured"),
    "broken": trc("condition", "Broken"),
}


def _conditions(variant: Variant, before: Kid, after: Kid) -> Predicates:
    def split(ids: Sequence[str], but: Sequence[str]) -> tuple[list[DisplayText], list[DisplayText]]:
        """The book's as adjectives, and a variant's own by name."""
        names = {one: variant.name_of(one) for one in ids if one not in but}
        own = {one: name for one, name in names.items() if name != terms.CONDITIONS.get(one)}
        return [_ADJECTIVES[one] for one in names if one not in own], [
            agreed(one, "neutral") for one in own.values()
        ]

    healed, own = split(before.conditions, after.conditions)
    if healed:
        *others, words = healed
        if others:
            words = trc("no longer", "{others} or {last}", others=join(others, ", "), last=words)
        yield trn("is no longer {conditions}", "is no longer {conditions}", len(healed), conditions=words)
    yield from (tr("no longer has the condition {name}", name=name) for name in own)
    taken, own = split(after.conditions, before.conditions)
    if taken:
        yield trn("is now {conditions}", "is now {conditions}", len(taken), conditions=enumerated(taken))
    yield from (tr("takes the condition {name}", name=name) for name in own)


def _luck(before: Kid, after: Kid) -> Predicates:
    if after.luck > before.luck:
        yield trn("is back to {n} Luck point", "is back to {n} Luck points", after.luck)
    elif after.luck:
        yield trn("is down to {n} Luck point", "is down to {n} Luck points", after.luck)
    else:
        yield tr("is out of Luck points")


def _xp(before: Kid, after: Kid) -> Predicates:
    gain = after.xp - before.xp
    yield tr("earns {xp} XP", xp=gain) if gain > 0 else tr("spends {xp} XP", xp=-gain)


def _levels(variant: Variant, before: Kid, after: Kid) -> Predicates:
    for trait in (*terms.ATTRIBUTES, *terms.SKILLS, *(before.added_skills | after.added_skills)):
        if (level := after.level(trait)) != before.level(trait):
            yield tr("now has {level} in {trait}", level=level, trait=variant.name_of(trait))


def _items(before: Kid, after: Kid) -> Predicates:
    for old, new in changed_rows(before.items, after.items):
        if new and (old is None or old.name != new.name or old.bonus != new.bonus):
            name, bonus = quoted(shown_name(new.name)), signed(new.bonus)
            yield tr("now has the item {name} ({bonus})", name=name, bonus=bonus)
        elif old and not new:
            yield tr("no longer has the item {name}", name=quoted(shown_name(old.name)))


def _kept_dice(before: Kid, after: Kid) -> Predicates:
    for old, new in changed_rows(before.kept_dice, after.kept_dice):
        if new:
            name = quoted(shown_name(new.name))
            yield trn("keeps {n} die for {name}", "keeps {n} dice for {name}", new.dice, name=name)
        elif old:
            name = quoted(shown_name(old.name))
            yield trn(
                "no longer has the die kept for {name}",
                "no longer has the dice kept for {name}",
                old.dice,
                name=name,
            )


def _passed(before: Kid, after: Kid) -> Predicates:
    if (gain := after.passed - before.passed) > 0:
        yield trn("receives {n} success", "receives {n} successes", gain)
    else:
        yield trn("no longer has the success received", "no longer has the successes received", -gain)


def _lead_dice(_: Kid, after: Kid) -> Predicates:
    dice = after.lead_dice
    yield (
        trn("has {n} die to hand out", "has {n} dice to hand out", dice)
        if dice
        else tr("has no dice left to hand out")
    )


def _relationships(before: Kid, after: Kid) -> Predicates:
    for old, new in changed_rows(before.relationships, after.relationships):
        if old and new:
            yield tr("rethinks a relationship with {name}", name=excerpt(shown_name(new.name)))
        elif new:
            yield tr("forms a relationship with {name}", name=excerpt(shown_name(new.name)))
        elif old:
            yield tr("ends a relationship with {name}", name=excerpt(shown_name(old.name)))


def _sheet(variant: Variant) -> dict[str, Callable[[Kid, Kid], Predicates]]:
    pride = variant.pride
    used, back = tr("draws on their {pride}", pride=pride), tr("can draw on their {pride} again", pride=pride)
    lost, found = tr("loses their iconic item"), tr("gets their iconic item back")
    return {
        "conditions": partial(_conditions, variant),
        "luck": _luck,
        "xp": _xp,
        "age": lambda _, kid: [tr("is now {age} years old", age=kid.age)],
        **dict.fromkeys(("attributes", "skills", "added_skills"), partial(_levels, variant)),
        "pride_used": lambda _, kid: [used if kid.pride_used else back],
        "pride_used_earlier": lambda _, kid: [
            tr("keeps the XP that their {pride} earned", pride=pride) if kid.pride_used_earlier else ""
        ],
        "pride": lambda *_: [tr("has a new {what}", what=pride)],
        "problem": lambda *_: [tr("has a new Problem")],
        "drive": lambda *_: [tr("has a new Drive")],
        "iconic_lost": lambda _, kid: [lost if kid.iconic_lost else found],
        "iconic_item": lambda _, kid: [
            tr("takes {name} as an iconic item", name=quoted(kid.iconic_item)) if kid.iconic_item else lost
        ],
        "items": _items,
        "kept_dice": _kept_dice,
        "passed": _passed,
        "lead_dice": _lead_dice,
        "relationships": _relationships,
        "in_creation": lambda _, kid: [
            tr("goes back to creation") if kid.in_creation else tr("is ready to play")
        ],
    }


def _contest(entry: AnyEntry) -> DisplayText:
    deeds = {deed.kind: deed for deed in entry.deeds}
    if tie := deeds.get("tie"):
        return tr("The contest ends in a tie, {score}.", score=tie.words)
    if not (win := deeds.get("win")):
        return tr("The contest is over.")
    if loss := deeds.get("lose"):
        return tr(
            "{winner} beats {loser}, {score}.",
            winner=excerpt(win.who),
            loser=excerpt(loss.who),
            score=win.words,
        )
    return tr("{winner} wins the contest, {score}.", winner=excerpt(win.who), score=win.words)


def _event(variant: Variant, entry: AnyEntry, who: DisplayText) -> DisplayText:
    present = [excerpt(shown_name(deed.who), 40) for deed in entry.deeds]
    match entry.event:
        case "contest_end":
            return _contest(entry)
        case "anchor_scene" if present:
            return tr("{name} finds comfort with their Anchor.", name=present[0])
        case "anchor_scene":
            return tr("A scene with an Anchor brings comfort.")
        case "hideout_scene" if not variant.has_hideout and len(present) > 1:
            return tr("{names} recover together, somewhere safe.", names=enumerated(present))
        case "hideout_scene" if not variant.has_hideout:
            return tr("The group recovers together, somewhere safe.")
        case "hideout_scene" if len(present) > 1:
            return tr("{names} meet at the hideout.", names=enumerated(present))
        case "hideout_scene":
            return tr("The gang meets at the hideout.")
        case "birthday":
            return tr("It is {name}’s birthday.", name=who)
        case "new_mystery":
            return tr("A new Mystery begins.")
        case "trouble_tell" | "contest_tell" if entry.who:
            return tr("{name} announces their roll.", name=who)
        case "trouble_clear":
            return tr("The Extended Trouble is put away.")
        case "lead_clear":
            return tr("The Lead pool is put away.")
        case "trouble_start":
            return tr(
                "The {kids} face {trouble}.", kids=variant.kids, trouble=_trouble(entry.stake, first=True)
            )
    return ""


def _trouble(name: str, first: bool = False) -> DisplayText:
    if name.strip():
        return tr("the Extended Trouble {name}", name=quoted(name))
    return tr("an Extended Trouble") if first else tr("the Extended Trouble")


def _news(variant: Variant, entry: AnyEntry, patch: Patch) -> DisplayText:
    if patch.path == ("state", "scores") and entry.event in (NEW_SCENE, NEW_SESSION) and entry.deeds:
        return _contest(entry)
    if patch.path != ("state", "trouble", "result"):
        return ""
    kids, trouble = variant.kids, _trouble(entry.about)
    return {
        "won": tr("The {kids} overcome {trouble}.", kids=kids, trouble=trouble),
        "partial": tr("The {kids} overcome {trouble}, but only in part.", kids=kids, trouble=trouble),
        "lost": tr("The {kids} fail to overcome {trouble}.", kids=kids, trouble=trouble),
    }.get(str(patch.after), "")


def sentences(variant: Variant) -> Sentences[Kid, Options, Pool]:
    return Sentences(
        sheet=_sheet(variant),
        deed=lambda entry, deed: "",
        event=partial(_event, variant),
        in_story=("contest_end", "anchor_scene", "hideout_scene", "birthday", "new_mystery", "trouble_start"),
        news=partial(_news, variant),
    )
