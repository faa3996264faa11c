"""The quick start as web pages that hold their own pictures, so that a double-click opens them anywhere."""

import base64
import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from build_scripts.environment import ROOT


class Page(NamedTuple):
    title: str
    source: Path

    @property
    def file_name(self) -> str:
        return f"{self.title}.html"


PAGES = {
    "en": Page("Quick start", ROOT / "resources/manual/en/quick-start.md"),
    "fr": Page("Prise en main", ROOT / "resources/manual/fr/quick-start.md"),
}
_STYLE = """
:root { color-scheme: light dark; }
body { font: 1.1rem/1.55 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; }
img { max-width: 100%; border: 1px solid #8886; border-radius: 8px; }
table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid #8886; padding: 0.4rem 0.6rem; text-align: left; }
"""


def _html(language: str, page: Page) -> str:
    def embedded(picture: re.Match[str]) -> str:
        content = base64.b64encode((page.source.parent / picture[1]).read_bytes()).decode()
        return f'<img src="data:image/png;base64,{content}"'

    body = MarkdownIt().enable("table").render(page.source.read_text(encoding="utf-8"))
    body = re.sub(r'<img src="([^"]+)"', embedded, body)
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>Cartable — {page.title}</title>\n<style>{_STYLE}</style>\n{body}</html>\n"
    )


def add_quick_start(folder: Path) -> None:
    for language, page in PAGES.items():
        (folder / page.file_name).write_text(_html(language, page), encoding="utf-8")
