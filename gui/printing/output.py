"""Paper sizes, and pages sent to a PDF or a printer."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from core.model.errors import Refusal
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, excerpt, tr
from gui.printing.content import Content
from gui.printing.page_elements import Typeface
from gui.printing.pages import PrintedPage, lay_out

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = {"US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ"}


def usual_paper(locale: QLocale | None = None) -> str:
    territory = (locale or QLocale.system()).territory()
    return "letter" if QLocale.territoryToCode(territory) in _LETTER_COUNTRIES else "a4"


def size_of(paper: str) -> QSizeF:
    return QPageSize(PAPERS[paper]).size(QPageSize.Unit.Point)


def set_paper(device: QPagedPaintDevice, paper: str, pages: Sequence[PrintedPage]) -> None:
    """It is turned the way that the pages are."""
    device.setPageSize(QPageSize(PAPERS[paper]))
    if any(page.size.width() > page.size.height() for page in pages):
        device.setPageOrientation(QPageLayout.Orientation.Landscape)


def pages_of(
    sheets: Sequence[Content], paper: str, progress: Progress = ignore_progress
) -> list[PrintedPage]:
    """Each sheet starts a page, and counts its own."""
    typeface = Typeface()
    pages = []
    for index, sheet in enumerate(sheets):
        progress(index, len(sheets))
        pages += lay_out(sheet, typeface, size_of(paper))
    return pages


def paint_pages(
    pages: Sequence[PrintedPage], device: QPagedPaintDevice, progress: Progress = ignore_progress
) -> None:
    """On other paper than they were laid out for, pages are scaled to fit."""
    failure = Refusal(tr("The pages could not be printed. Check the printer, or export to PDF instead."))
    painter = QPainter()
    if not painter.begin(device):
        raise failure
    try:
        for index, page in enumerate(pages):
            progress(index, len(pages))
            if index and not device.newPage():
                raise failure
            scale = min(device.width() / page.size.width(), device.height() / page.size.height())
            painter.resetTransform()
            painter.scale(scale, scale)
            page.paint(painter)
    finally:
        finished = painter.end()
    if not finished:
        raise failure


def pdf_of(
    pages: Sequence[PrintedPage], paper: str, title: DisplayText, progress: Progress = ignore_progress
) -> bytes:
    # Made in memory, because QPdfWriter reports success on a full disk.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    set_paper(writer, paper, pages)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(excerpt(title, 120))
    writer.setCreator("Cartable")
    paint_pages(pages, writer, progress)
    return bytes(buffer.data().data())
