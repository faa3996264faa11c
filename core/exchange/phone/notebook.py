"""Pages as HTML, with their pictures, their maps' pins and a table of contents."""

from collections.abc import Sequence

from core.exchange.cartable.pictures import encode_picture, picture_size
from core.exchange.phone.markup import Html, anchor, filled, from_markdown, icon, tag, together
from core.model.documents import Page, shown_name
from core.model.text import DisplayText, tr
from core.play.notebook.contents import PAGE_ICONS, with_depths

_DEEPEST_INDENT = 4


def picture(webp: bytes, name: DisplayText) -> Html:
    if not webp:
        return Html()
    width, height = picture_size(webp) or (0, 0)
    source = f"data:image/webp;base64,{encode_picture(webp)}"
    return tag("img", src=source, alt=name, width=width, height=height)


class PageCards:
    def __init__(self, pages: Sequence[Page], pictures: dict[str, bytes]) -> None:
        """Links and pins lead only to these pages. `pictures` are by the id of their page."""
        self._names = {one.id: shown_name(one.name) for one in pages}
        self._pictures = pictures

    def with_contents(self, pages: Sequence[Page], section_id: str) -> Html:
        listed = with_depths(pages)
        contents = (
            self._link(one.id, icon(PAGE_ICONS[one.category]), style=f"--depth:{min(depth, _DEEPEST_INDENT)}")
            for one, depth in listed
        )
        back = tag("a.back", icon("list"), href=f"#{section_id}", aria_label=tr("Contents"))
        if len(listed) < 2:
            return together(*map(self.card, pages))
        return together(tag("div.card.links", *contents), *(self.card(one, back) for one, _ in listed))

    def card(self, page: Page, back: DisplayText = "") -> Html:
        title = tag("header", tag("h3", icon(PAGE_ICONS[page.category]), self._names[page.id]), back)
        text = filled("div.text", from_markdown(page.text, self._names))
        return tag(f"article.card.{page.category}", title, self._figure(page), text, id=anchor(page.id))

    def _link(self, page_id: str, sign: Html, **attributes: str) -> Html:
        return tag("a", sign, tag("span", self._names[page_id]), href=f"#{anchor(page_id)}", **attributes)

    def _figure(self, page: Page) -> Html:
        """Pins bear numbers, with their names below: on a small map, names would cover each other."""
        known = (one for one in page.pins if page.category == "map" and one.page in self._names)
        pins = list(enumerate(known, 1))
        marks = (
            tag(
                "a.pin",
                str(number),
                href=f"#{anchor(pin.page)}",
                aria_label=self._names[pin.page],
                style=f"--x:{pin.x:.2%};--y:{pin.y:.2%}",
            )
            for number, pin in pins
        )
        image = picture(self._pictures.get(page.id, b""), self._names[page.id])
        legend = (self._link(pin.page, tag("span.pin", str(number))) for number, pin in pins)
        return together(image and tag("figure", image, *marks), filled("div.links", *legend))
