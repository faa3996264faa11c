"""The system's print dialog. Imported only when asked for, because finding printers can be slow."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from core.exchange.disk import safe_file_name, write_atomically
from core.model.errors import Refusal
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, tr
from gui.printing.output import paint_pages, pdf_of, set_paper
from gui.printing.pages import PrintedPage
from gui.widgets.windows.progress import run_in_steps


def has_dialog(printer: QPrinter) -> bool:
    """With no printer, only Linux has one: elsewhere it would close at once, without a word."""
    return sys.platform == "linux" or printer.outputFormat() == QPrinter.OutputFormat.NativeFormat


def print_pages(parent: QWidget, pages: Sequence[PrintedPage], paper: str, title: DisplayText) -> bool:
    """False if the user cancels."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if not has_dialog(printer):
        raise Refusal(tr("No printer is installed. You can export to PDF instead."))
    set_paper(printer, paper, pages)
    # It is also the name offered for printing to a file.
    printer.setDocName(safe_file_name(str(title), ""))
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, len(pages))
    accepted = dialog.exec() == QPrintDialog.DialogCode.Accepted
    dialog.deleteLater()

    def work(progress: Progress) -> bool:
        send(printer, pages, paper, title, progress)
        return True

    return accepted and bool(run_in_steps(parent, tr("Printing…"), work))


def send(
    printer: QPrinter,
    pages: Sequence[PrintedPage],
    paper: str,
    title: DisplayText,
    progress: Progress = ignore_progress,
) -> None:
    if printer.printRange() == QPrinter.PrintRange.PageRange:
        pages = [page for number, page in enumerate(pages, 1) if printer.pageRanges().contains(number)]
    if not pages:
        raise Refusal(tr("There is no page in that range."))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages = pages[::-1]
    if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat and printer.outputFileName():
        # Qt would write this file itself, and say nothing of a full disk.
        write_atomically(Path(printer.outputFileName()), pdf_of(pages, paper, title, progress))
        return
    # The pages have margins of their own.
    printer.setFullPage(True)
    paint_pages(list(pages) * (1 if printer.supportsMultipleCopies() else printer.copyCount()), printer)
