"""Shows what a file brings, and asks about what was changed on both sides."""

from collections.abc import Iterable

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from core.exchange.merge.choices import MergeChoice, Status
from core.exchange.merge.comparison import Comparison, MergeGroup
from core.model.prose.excerpts import around_difference
from core.model.text import DisplayText, excerpt, join, language, tr, trn
from core.play.roster.roster import named
from gui.context import Context
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import Button, Check
from gui.widgets.frames import card, rule
from gui.widgets.labels import Label, caption, set_hint, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, framed, row
from gui.widgets.pictures.portraits import decoded
from gui.widgets.windows.dialogs import Dialog

# Past this many lines, a character's are drawn only when asked for.
_LINES_AT_FIRST = 60
# The title of each section, and of its last column.
_SECTIONS: dict[Status, tuple[DisplayText, DisplayText]] = {
    "conflict": (tr("To decide"), tr("If ticked")),
    "check": (tr("To check"), tr("If ticked")),
    "twice": (tr("Once, or twice?"), tr("If ticked")),
    "unsure": (tr("Differences"), tr("The file")),
    "incoming": (tr("Comes in"), tr("Once merged")),
    "kept": (tr("Stays as it is"), tr("The file")),
}


def _when(moment: float) -> str:
    locale, time = QLocale(language()), QDateTime.fromSecsSinceEpoch(int(moment))
    return f"{locale.toString(time.date(), 'd MMMM yyyy')}, {time.toString('HH:mm')}"


def _questions(lines: Iterable[MergeChoice]) -> int:
    return sum(line.status in ("conflict", "check", "twice") for line in lines)


def _rank(part: MergeGroup) -> int:
    """Questions come first, and what only stays comes last."""
    return min(list(_SECTIONS).index(line.status) for line in part.lines)


class MergeDialog(Dialog):
    """Accepted with `keep_both`, or else with the lines of `chosen`."""

    def __init__(
        self,
        context: Context,
        parent: QWidget | None,
        comparison: Comparison,
        file_name: str,
        from_table: bool = False,
    ) -> None:
        """With `from_table`, the other version is in the shared folder, and is not offered as a copy."""
        known, self._from_table = comparison.known, from_table
        if from_table:
            title = tr("Changed on both sides")
        elif known:
            title = tr("“{name}” is already in the library", name=named(known))
        else:
            title = tr(
                "Some characters of “{name}” are already in the library", name=named(comparison.contents.main)
            )
        super().__init__(parent, title, 780)
        theme.set_game(self, context.workspace.game_of(known or comparison.contents.main))
        self._context = context
        self._comparison = comparison
        # What was changed only here is on its way to the table, and is nothing to decide.
        self._lines = {line for line in comparison.lines if not (from_table and line.status == "kept")}
        self._ticked = {line for line in self._lines if line.ticked}
        self.checks: dict[MergeChoice, Check] = {}
        self.keep_both = False

        self.body.addWidget(Label(self._summary(file_name), wrap=True))
        for warning in () if from_table else self._warnings():
            self.body.addWidget(Label(warning, "advice", theme.font(bold=True), wrap=True))
        room = _LINES_AT_FIRST
        for part in sorted(comparison.parts, key=_rank):
            if shown := self._lines.intersection(part.lines):
                self.body.addWidget(self._card(part, unfolded=room > 0))
                room -= len(shown)
        self.body.addStretch(1)

        self.add_tool(tr("Tick all"), lambda: self._tick_all(True), "small")
        self.add_tool(tr("Untick all"), lambda: self._tick_all(False), "small")
        self.add_button(tr("Cancel"), self.reject)
        if not from_table:
            both = self.add_button(tr("Keep both"), self._keep_both)
            both.set_available("", tr("The file comes in as a copy, and nothing here is changed."))
        self._take = self.add_button("", self.accept, primary=True)
        self._count()

    @property
    def chosen(self) -> list[MergeChoice]:
        return [line for line in self._comparison.lines if line in self._ticked]

    def _summary(self, file_name: str) -> DisplayText:
        lines = self._comparison.lines
        if any(line.status in ("unsure", "check") or line.late for line in lines):
            return tr("Tick what to take from {file}.", file=file_name)
        if count := _questions(lines):
            return trn(
                "{n} thing was changed both here and in {file}. Yours stays unless you tick it.",
                "{n} things were changed both here and in {file}. Yours stay unless you tick them.",
                count,
                file=file_name,
            )
        if self._ticked:
            return tr(
                "Here is what {file} brings. Your own changes stay, and nothing conflicts.", file=file_name
            )
        return tr("{file} brings nothing new.", file=file_name)

    def _warnings(self) -> list[DisplayText]:
        comparison, warnings = self._comparison, []
        if comparison.older:
            warnings.append(tr("The file is older than your copy."))
        if comparison.known and comparison.known.deleted is not None:
            warnings.append(tr("Your copy is in the bin, and importing will bring it back."))
        if comparison.at_source:
            warnings.append(tr("This is a player’s file: it can change only the sheet and the diary."))
        if comparison.contents.matched_by_name:
            warnings.append(tr("Only the name matches, so this may be someone else of the same name."))
        return list(warnings)

    def _card(self, part: MergeGroup, unfolded: bool) -> QWidget:
        frame = card()
        layout = frame.layout()
        assert layout is not None

        def unfold() -> None:
            dated = part is self._comparison.parts[0]
            for status, (title, other) in _SECTIONS.items():
                if lines := [line for line in part.lines if line.status == status and line in self._lines]:
                    titles = (title, tr("Your copy"), other)
                    layout.addWidget(self._table(titles, lines, dated and status in ("unsure", "kept")))

        if self._comparison.contents.campaign or not (
            part.merge and part.merge.ours == self._comparison.known
        ):
            heading = row((Label(excerpt(part.title, 80), font=theme.title_font(theme.BODY + 1)), 1))
            layout.addWidget(framed(heading))
            if not unfolded:
                more = Button(
                    trn("Show {n} difference", "Show {n} differences", len(part.lines)), unfold, "small"
                )
                more.clicked.connect(more.hide)
                heading.addWidget(more)
        if unfolded:
            unfold()
        return frame

    def _table(self, titles: tuple[DisplayText, ...], lines: list[MergeChoice], dated: bool) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, px(4), 0, px(4))
        grid.setHorizontalSpacing(px(16))
        grid.setVerticalSpacing(px(6))
        times = (self._comparison.our_time, self._comparison.their_time) if dated else (0, 0)
        heading = Label(titles[0], "advice" if _questions(lines) else "normal", theme.font(bold=True))
        grid.addLayout(column(heading, STRETCH, gap=0), 0, 0)
        for index, (side, moment) in enumerate(zip(titles[1:], times, strict=True), 1):
            parts = [
                caption(side),
                *([Label(_when(moment), "muted", theme.font(theme.SMALL))] if moment else []),
            ]
            grid.addLayout(column(*parts, STRETCH, gap=0), 0, index)
        for index, line in enumerate(lines):
            grid.addWidget(rule(), 2 * index + 1, 0, 1, 3)
            for place, cell in enumerate((self._choice(line), *self._values(line))):
                # Columns keep their share, whatever they hold.
                cell.setMinimumWidth(px(60))
                grid.addWidget(cell, 2 * index + 2, place)
        for place, share in enumerate((4, 5, 5)):
            grid.setColumnStretch(place, share)
        return framed(grid)

    def _choice(self, line: MergeChoice) -> QWidget:
        difference = line.difference
        check = self.checks[line] = Check(difference.label)
        check.setChecked(line in self._ticked)
        check.toggled.connect(lambda ticked: self._tick(line, ticked))
        before, after = (excerpt(words, 120) or "—" for words in (difference.ours, difference.theirs))
        change = tr("{field}: {before} → {after}", field=difference.label, before=before, after=after)
        set_name_and_hint(check, difference.label, join((change, line.remark)))
        layout = column(check, gap=0)
        if line.remark:
            remark = small(line.remark, "muted" if line.status == "kept" else "advice")
            remark.setContentsMargins(px(26), 0, 0, 0)
            remark.setIndent(0)
            layout.addWidget(remark)
        layout.addStretch(1)
        return framed(layout)

    def _values(self, line: MergeChoice) -> list[Label]:
        difference = line.difference
        whole = (str(difference.ours), str(difference.theirs))
        labels: list[Label] = []
        for text, shown in zip(whole, around_difference(*whole), strict=True):
            label = Label(shown or "—", "normal" if shown else "muted", wrap=True)
            label.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
            label.setContentsMargins(0, px(3), 0, 0)
            label.setIndent(0)
            set_hint(label, text if shown != text else "")
            labels.append(label)
        if difference.patches and (patch := difference.patches[0]).path in (("portrait",), ("picture",)):
            for label, digest in zip(labels, (patch.before, patch.after), strict=True):
                if picture := self._thumbnail(str(digest)):
                    label.setAccessibleName(label.text())
                    label.setPixmap(picture)
                    label.setMinimumHeight(round(picture.deviceIndependentSize().height()) + px(3))
        return labels

    def _thumbnail(self, digest: str) -> QPixmap | None:
        ratio = self.devicePixelRatio()
        image = self._comparison.contents.pictures.get(digest) or self._context.stored_picture(digest)
        if (picture := QPixmap.fromImage(decoded(image))).isNull():
            return None
        side = round(px(64) * ratio)
        picture = picture.scaled(
            side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture

    def _tick(self, line: MergeChoice, ticked: bool) -> None:
        if ticked:
            self._ticked.add(line)
        else:
            self._ticked.discard(line)
        self._count()

    def _tick_all(self, ticked: bool) -> None:
        # Counting a change twice takes nothing from the file, so it is never ticked with the rest.
        twice = {line for line in self._comparison.lines if line.status == "twice"} - self._ticked
        self._ticked = self._lines - twice if ticked else set()
        for line, check in self.checks.items():
            check.setChecked(line in self._ticked)
        self._count()

    def _count(self) -> None:
        count = len(self._ticked)
        if count:
            self._take.set_words(trn("Take {n} change", "Take {n} changes", count))
        elif self._from_table:
            self._take.set_words(tr("Keep mine"))
        else:
            self._take.set_words(tr("Import the rest") if self._comparison.certain else tr("Take nothing"))

    def _keep_both(self) -> None:
        self.keep_both = True
        self.accept()
