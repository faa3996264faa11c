"""What a pin shows of its page."""

from core.model.documents import ListedPage, Page, Pin, shown_name
from core.play.notebook.contents import PAGE_ICONS
from gui.widgets.pictures.pins import Pill


def pill_of(pin: Pin, page: Page | ListedPage, known: bool = True) -> Pill:
    return Pill(str(shown_name(page.name)), PAGE_ICONS[page.category], pin.x, pin.y, known)
