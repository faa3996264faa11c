"""Whatever a note is made of, each of its words comes in once, and on the right side."""

import re
from itertools import count
from random import Random

import pytest

from core.exchange.markdown_folder.importing import import_pages
from core.model.markdown.display import plain_text
from core.play.roster import roster
from tests.core.exchange.test_markdown_folder import picture, write

# Each @ becomes a new word for the players, and each $ one for the GM.
PARTS = (
    "@ **@** ==@==\n@",
    "# @",
    "- @\n    - [ ] @",
    "| @ | @ |\n|-|-|\n| [[Other\\|@]] | @ |",
    "| @ |\n|-|\n| @ | @ |",
    "> [!tip] @\n> @",
    "> [!secret] $\n> $ [[Other|$]]",
    "> [!gm]\n> # $\n$ ![$](map.png)\n# @",
    "@ %%$%% @ <!-- $ -->",
    "%%\n$\n\n$\n%%",
    "```\n@ %%@%%\n```",
    '[[Other|@]] [[Other#Heading|@]] [@](Other.md "@") [[@]] [@](https://example.org/@)',
    '![[map.png|@]] ![@](plan.png "@") ![@](absent.png)',
    "@[^1] @^[@]\n\n[^1]: @",
    "<b>@</b> `@`",
)


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_no_word_is_lost_or_changes_sides(workspace, tmp_path, seed, public):
    dice, numbers, notes = Random(seed), count(), {}
    for name in "abcdef":
        front = dice.choice(("", "---\n$: $\nlist: [$, $]\n---\n", "---\n$: $ # $\n---\n"))
        marked = front + "\n\n".join(dice.choices(PARTS, k=8))
        notes[name] = re.sub(
            "[@$]", lambda found: f"{'pub' if found[0] == '@' else 'sec'}{next(numbers)}x", marked
        )
    files = {"Other.md": "", "map.png": picture("red"), "plan.png": picture("blue")}
    vault = write(tmp_path / "vault", files | {f"{name}.md": text for name, text in notes.items()})
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    assert import_pages(workspace, campaign, [vault], is_public=lambda _: public).refused == ()
    pages = {page.name: page for page in workspace.pages(campaign)}
    for name, note in notes.items():
        sides = ("pub", "sec") if public else ("none", "(?:pub|sec)")
        for side, text in zip(sides, (pages[name].text, pages[name].gm_text), strict=True):
            read = re.findall(r"(?:pub|sec)\d+x", plain_text(text))
            assert sorted(read) == sorted(re.findall(rf"{side}\d+x", note))
