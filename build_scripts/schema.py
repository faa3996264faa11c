"""Writes docs/cartable.schema.json from the types: `python -m build_scripts.schema`."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from core.exchange.cartable.format import VERSION, CampaignFile, CharacterFile
from core.games import BUILT_IN
from core.rules.game import AnyGame
from core.storage.codec import for_game

TARGET = Path(__file__).resolve().parent.parent / "docs" / "cartable.schema.json"


def _definitions(game: AnyGame) -> dict[str, Any]:
    """Named after the game and the class alone, so that moving a class changes nothing."""
    kinds = (for_game(BUILT_IN, CharacterFile, game.id), for_game(BUILT_IN, CampaignFile, game.id))
    _, found = msgspec.json.schema_components(kinds, ref_template="#/$defs/{name}")
    titles = {key: re.sub(r"\[.*", "", part["title"]) for key, part in found.items()}
    if len(set(titles.values())) < len(titles):
        raise ValueError(f"Two stored classes of {game.id} have one name: {sorted(titles.values())}")
    text = json.dumps(found)
    for key, title in titles.items():
        text = text.replace(f'"#/$defs/{key}"', f'"#/$defs/{game.id}.{title}"')
    definitions = {}
    for key, part in json.loads(text).items():
        # Docstrings are for those who read the code.
        part.pop("description", None)
        definitions[f"{game.id}.{titles[key]}"] = part | {"title": titles[key]}
    for name in ("CharacterFile", "CampaignFile"):
        definitions[f"{game.id}.{name}"]["properties"]["game"] = {"const": game.id}
    return definitions


def schema() -> dict[str, Any]:
    games = [BUILT_IN[one] for one in BUILT_IN.stored_ids]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Cartable file, format {VERSION}",
        "oneOf": [
            {"$ref": f"#/$defs/{game.id}.{name}"}
            for game in games
            for name in ("CharacterFile", "CampaignFile")
        ],
        "$defs": {name: part for game in games for name, part in _definitions(game).items()},
    }


if __name__ == "__main__":
    TARGET.write_text(
        json.dumps(schema(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n"
    )
