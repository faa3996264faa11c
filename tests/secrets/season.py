"""Random play, and what a GM does between evenings. History and imports must never tell players more."""

import hashlib
import io
from contextlib import contextmanager, suppress

from PIL import Image, PngImagePlugin

from core.exchange import exporting, importing
from core.exchange.markdown_folder.importing import import_pages
from core.model.changes import Change, Patch
from core.model.errors import Refusal
from core.model.kinds import PAGE, kind_of
from core.model.markdown import links
from core.model.prose.texts import prose_fields
from core.play.recovery import history
from core.play.table import showing
from tests.core.exchange.support import change, change_sheet
from tests.core.exchange.table_support import write_page
from tests.secrets.evening import Evening

_EXIF_DESCRIPTION = 0x010E
_NOTE_LINES = ("{}", "## {}", "> [!gm]\n> {}", "%% {} %%", "#secret {}", "> [!players]\n> Hello %% {} %%")


def picture_holding(words, form):
    exif, texts, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[_EXIF_DESCRIPTION] = words
    texts.add_text("parameters", words, zip=True)
    Image.new("RGB", (4, 4), "teal").save(
        file, form, **({"pnginfo": texts} if form == "PNG" else {"exif": exif})
    )
    return file.getvalue()


class Season(Evening):
    def __init__(self, workspace, game_id, seed, folder):
        super().__init__(workspace, game_id, seed)
        self._folder, self._files = folder, []
        (folder / "Notes").mkdir()
        # Words that were on a sheet only for a moment.
        self._erased = set()

    def _hidden(self, place):
        marker = self.write()
        self.secret[marker] = (place, "")
        return marker

    @contextmanager
    def _telling_nothing(self):
        forbidden = self.forbidden - self._erased
        yield
        told = {marker: self.secret.get(marker) for marker in self._survey() & forbidden}
        assert not told, f"now in view: {told}"

    def _some_page(self):
        return self.workspace.get(PAGE, self.dice.choice(self.workspace.pages(self.campaign)).id)

    def link_and_file(self):
        """A known page that is filed under a secret chapter, and cites it."""
        chapter = write_page(self.workspace, self.campaign, self.write(), category="chapter")
        text = f"{self.write()} {links.link(chapter, 'there')} [the cellar](GM/{self._hidden('a path')}.pdf)"
        write_page(self.workspace, self.campaign, self.write(), chapter=chapter, text=text, known=True)

    def add_pictures(self):
        """With their metadata, as earlier releases stored them."""
        for document in (*self.table.characters, *self.workspace.pages(self.campaign)):
            image = picture_holding(self._hidden("a picture"), self.dice.choice(("PNG", "JPEG")))
            digest, key = hashlib.sha256(image).hexdigest(), "picture" if PAGE.holds(document) else "portrait"
            patch = Patch(document.kind, document.id, (key,), getattr(document, key), digest)
            self.workspace.apply(Change("picture", (patch,), pictures={digest: image}))

    def write_diaries(self):
        for one in self.table.characters:
            write_page(self.workspace, one.id, self._hidden("a diary"), text=self._hidden("a diary"))

    def erase_after_an_export(self):
        one, words = self._someone(), self._hidden("erased words")
        key = self.dice.choice(sorted(prose_fields(type(one.sheet))))
        self._erased.add(words)
        change_sheet(self.workspace, one.id, **{key: words})
        self._export()
        change_sheet(self.workspace, one.id, **{key: getattr(one.sheet, key)})

    def _export(self):
        self._files.append(self._folder / f"{len(self._files)}.cartable")
        exporting.export_campaign(self.workspace, self.table.campaign, self._files[-1])

    def import_an_earlier_file(self):
        with self._telling_nothing():
            importing.import_file(self.workspace, self.dice.choice(self._files))
        self._export()

    def import_notes(self):
        """The same file each time, with one more line. Its page is then shown."""
        with (self._folder / "Notes" / "Inn.md").open("a", encoding="utf-8") as note:
            note.write(self.dice.choice(_NOTE_LINES).format(self._hidden("a note")) + "\n\n")
        with self._telling_nothing():
            import_pages(self.workspace, self.campaign, [self._folder / "Notes"])
            for page in self.workspace.pages(self.campaign):
                if page.name == "Inn" and not page.known:
                    showing.reveal(self.workspace, page.id)

    def move_words_to_the_gm(self):
        page = self._some_page()
        change(self.workspace, page.id, PAGE, text="", gm_text=f"{page.gm_text}\n\n{page.text}")

    def restore_a_version(self):
        document = self.dice.choice(
            (self.table.campaign, self._some_page(), self._some_page(), self._someone())
        )
        if versions := history.versions(self.workspace, kind_of(document), document.id):
            with self._telling_nothing():
                history.restore(self.workspace, self.dice.choice(versions))
        if not self.table.campaign.clocks:
            self.add_clock()

    def between_evenings(self):
        moves = [
            self.change_page,
            self.change_clock,
            self.move_words_to_the_gm,
            self.import_notes,
            self.import_an_earlier_file,
            self.roll_in_secret,
            *[self.restore_a_version] * 3,
        ]
        for move in (self.erase_after_an_export, *self.dice.sample(moves, len(moves))):
            with suppress(Refusal):
                move()
                self.done.add(move.__name__)
            self.plant()
