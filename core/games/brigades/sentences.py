"""What happens to Brigadistes in play, in sentences."""

from functools import partial

from core.games.brigades.roll.pool import Options, Pool
from core.games.brigades.sheet import Brigadiste
from core.games.brigades.state import WeakPoint
from core.games.brigades.variant import BOOK, Variant
from core.model.changes import Patch
from core.model.documents import shown_name
from core.model.log.entry import AnyEntry, Deed
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import typed
from core.rules.game import NEW_SCENE
from core.rules.sentences import Predicates, Sentences, changed_rows, quoted


def _bases(variant: Variant, before: Brigadiste, after: Brigadiste) -> Predicates:
    if gain := after.bases.exp - before.bases.exp:
        yield (
            tr("earns {exp} {unit}", unit=variant.exp_name, exp=gain)
            if gain > 0
            else tr("spends {exp} {unit}", unit=variant.exp_name, exp=-gain)
        )
    for key in (*BOOK.capitals, *(before.added_bases | after.added_bases)):
        if after.base(key) != before.base(key):
            yield tr("now has {level} in {trait}", level=after.base(key), trait=variant.base_name(key))


def _fatigue(before: Brigadiste, after: Brigadiste) -> Predicates:
    if not after.fatigue:
        yield tr("exhausts their Fatigue die")
    elif after.fatigue > before.fatigue:
        yield tr("gets back a d{sides} of Fatigue", sides=after.fatigue)
    else:
        yield tr("is down to a d{sides} of Fatigue", sides=after.fatigue)


def _forme(before: Brigadiste, after: Brigadiste) -> Predicates:
    if (gain := after.forme - before.forme) > 0:
        yield trn("regains {n} point of Forme", "regains {n} points of Forme", gain)
    else:
        yield trn("loses {n} point of Forme", "loses {n} points of Forme", -gain)


def _liberte(before: Brigadiste, after: Brigadiste) -> Predicates:
    if (gain := after.liberte - before.liberte) > 0:
        yield trn("gains {n} point of Liberté", "gains {n} points of Liberté", gain)
    else:
        yield trn("spends {n} point of Liberté", "spends {n} points of Liberté", -gain)


def _skills(before: Brigadiste, after: Brigadiste) -> Predicates:
    for old, new in changed_rows(before.skills, after.skills):
        if new:
            yield tr("now has {level} in {trait}", level=new.level, trait=quoted(shown_name(new.name)))
        elif old:
            yield tr("no longer has the skill {name}", name=quoted(shown_name(old.name)))


def _knacks(before: Brigadiste, after: Brigadiste) -> Predicates:
    for old, new in changed_rows(before.knacks, after.knacks):
        if new:
            yield tr("now has the knack {name}", name=quoted(shown_name(new.name)))
        elif old:
            yield tr("no longer has the knack {name}", name=quoted(shown_name(old.name)))


def _tools(before: Brigadiste, after: Brigadiste) -> Predicates:
    for old, new in changed_rows(before.tools, after.tools):
        if new:
            yield tr("now has the tool {name} (N{level})", name=quoted(shown_name(new.name)), level=new.level)
        elif old:
            yield tr("loses the tool {name}", name=quoted(shown_name(old.name)))


def _strengthens(name: str) -> DisplayText:
    return tr("strengthens a tie with {name}", name=excerpt(shown_name(name)))


def _ties(before: Brigadiste, after: Brigadiste) -> Predicates:
    for old, new in changed_rows(before.ties, after.ties):
        if new and new.strengthened and not (old and old.strengthened):
            yield _strengthens(new.name)
        elif old and new and old.strengthened and not new.strengthened:
            yield tr("calls on {name}", name=excerpt(shown_name(new.name)))
        elif new:
            yield tr("has a tie with {name}", name=excerpt(shown_name(new.name)))
        elif old:
            yield tr("no longer has a tie with {name}", name=excerpt(shown_name(old.name)))


def _projects(before: Brigadiste, after: Brigadiste) -> Predicates:
    for old, new in changed_rows(before.projects, after.projects):
        if new and new.filled >= new.size:
            yield tr("completes the project {name}", name=quoted(shown_name(new.name)))
        elif new:
            name = quoted(shown_name(new.name))
            yield tr(
                "brings the project {name} to {filled} of {size}", name=name, filled=new.filled, size=new.size
            )
        elif old:
            yield tr("sets the project {name} aside", name=quoted(shown_name(old.name)))


def _deed(entry: AnyEntry, deed: Deed) -> DisplayText | None:
    # With no campaign, no change to its state tells what came of it.
    result = f"({deed.words})" if deed.words and not entry.campaign else ""
    predicates: dict[str, DisplayText] = {
        "recover": tr("takes time to recover"),
        "study": tr("studies"),
        "project": "",
        "tie": _strengthens(deed.words),
        "restock": join((tr("restocks the Hub"), result), " "),
        "watch": join((tr("watches the Autorité"), result), " "),
    }
    return predicates.get(deed.kind)


def _event(entry: AnyEntry, _: DisplayText) -> DisplayText:
    return {
        NEW_SCENE: tr("Scene {number} begins, and it is an important one.", number=entry.scene),
        "ordinary_scene": tr("Scene {number} begins.", number=entry.scene),
        "downtime": tr("The Brigade takes some downtime."),
        "rest": tr("It is time for some rest."),
    }.get(entry.event, "")


def _hub(variant: Variant, key: str, before: int, after: int) -> DisplayText:
    if before == after:
        return ""
    capital = variant.base_name(key)
    return tr(
        "The Hub goes from {before} to {after} in {capital}.", before=before, after=after, capital=capital
    )


def _news(variant: Variant, _: AnyEntry, patch: Patch) -> DisplayText:
    match patch.path:
        case ("state", "hub", "added"):
            old, new = (typed(one, dict[str, int]) for one in (patch.before, patch.after))
            return join((_hub(variant, key, old.get(key, 0), new.get(key, 0)) for key in old | new), " ")
        case ("state", "hub", str(key)) | ("state", "hub", "added", str(key)) if key != "name":
            return _hub(variant, key, typed(patch.before, int), typed(patch.after, int))
        case ("state", "weak_points"):
            rows = changed_rows(*(typed(one, tuple[WeakPoint, ...]) for one in (patch.before, patch.after)))
            found = (tr("“{name}”", name=excerpt(row.words, 300)) for _, row in rows if row)
            return join((tr("The Brigade finds a weak point: {words}.", words=one) for one in found), " ")
    return ""


def sentences(variant: Variant) -> Sentences[Brigadiste, Options, Pool]:
    return Sentences(
        sheet={
            "bases": partial(_bases, variant),
            "added_bases": partial(_bases, variant),
            "fatigue": _fatigue,
            "forme": _forme,
            "liberte": _liberte,
            "four_r_used": lambda _, one: [
                tr("uses their 4R die") if one.four_r_used else tr("gets their 4R die back")
            ],
            "skills": _skills,
            "knacks": _knacks,
            "tools": _tools,
            "ties": _ties,
            "projects": _projects,
            "organisation": lambda _, one: [
                tr("joins {name}", name=quoted(one.organisation))
                if one.organisation
                else tr("leaves their organisation")
            ],
            "in_creation": lambda _, one: [
                tr("goes back to creation") if one.in_creation else tr("is ready to play")
            ],
        },
        deed=_deed,
        event=_event,
        in_story=("downtime",),
        news=partial(_news, variant),
        opponents=lambda roll: (term.name for term in roll.pool.terms if term.source == "avatar"),
        outcomes={"partial": (tr("manages it, but pays the price"), tr("It is done, but at a price."))},
    )
