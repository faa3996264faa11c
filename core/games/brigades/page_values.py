"""What the rules page says in place of each `${name}`."""

from core.games.brigades.house_rules import figures_of
from core.games.brigades.terms import fatigue_name
from core.games.brigades.variant import Variant
from core.model.text import DisplayText, enumerated, join, tr


def page_values(variant: Variant) -> dict[str, DisplayText | int]:
    capitals = [variant.bases[key] for key in variant.capitals]
    soutenir = variant.soutenir and tr("A skill named {name} suggests it.", name=variant.soutenir)
    spending = tr("Each use counts once in a roll. Choose it beforehand, or once you have seen the d10s.")
    return {
        **figures_of(variant),
        "exp": variant.exp_name,
        "highest": variant.highest,
        "capitals": join((one.name for one in capitals), ", "),
        "domains": join(
            (tr("{field}: {change}", field=one.name, change=one.domain or one.hint) for one in capitals),
            " · ",
        ),
        "fatigue_dice": join((fatigue_name(sides) for sides in variant.fatigue_ladder if sides), ", "),
        "start_capitals": enumerated(map(str, variant.capitals_to_place)),
        "start_skills": enumerated(map(str, variant.start_skills)),
        "liberte": join((variant.uses_of_liberte, spending), " ")
        if variant.spends
        else tr("Liberté has no effect, unless house rules give it uses."),
        "soutenir": soutenir,
        "repeating": tr("an action may be repeated")
        if variant.repeat_actions
        else tr("an action cannot be repeated"),
    }
