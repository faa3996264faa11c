"""A picture leaves as pixels and a crop, and cleaning it never looks like an edit."""

import base64
import io
import json
import random
import zlib

import pytest
from PIL import Image, ImageOps, PngImagePlugin

from core.cli import main
from core.exchange.cartable.reader import read_bytes
from core.exchange.importing import import_file
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.importing import import_pages
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, PAGE
from core.model.pictures import clean_picture
from core.play.roster import editing, roster
from tests.core.exchange.support import change_sheet, compared, encoded, kid_file, library_in, png, send
from tests.core.exchange.test_safe_exports import add_page
from tests.helpers import add

SECRET = b"the miller did it"
GPS, ORIENTATION, DESCRIPTION = 0x8825, 0x0112, 0x010E


def picture(kind, size=(40, 20), mode="RGB", **options):
    """Red on the left, blue on the right."""
    image, file = Image.new("RGB", size, "red"), io.BytesIO()
    image.paste("blue", (size[0] // 2, 0, *size))
    image.convert(mode).save(file, kind, **options)
    return file.getvalue()


def exif(orientation=1):
    tags = Image.Exif()
    tags[ORIENTATION], tags[DESCRIPTION] = orientation, SECRET.decode()
    tags[GPS] = {1: "N", 2: (48.0, 51.0, 24.0)}
    return tags


def with_fields(compressed=False, **fields):
    info = PngImagePlugin.PngInfo()
    for key, value in fields.items():
        info.add_text(key, value, zip=compressed)
    return picture("PNG", pnginfo=info)


def with_chunk(name):
    chunk = len(SECRET).to_bytes(4) + name + SECRET + zlib.crc32(name + SECRET).to_bytes(4)
    return picture("PNG")[:-12] + chunk + picture("PNG")[-12:]


COMMENT = b"\xff\xfe" + (len(SECRET) + 2).to_bytes(2) + SECRET
MARKED = {
    "JPEG with a position": picture("JPEG", exif=exif()),
    "JPEG with XMP": picture("JPEG", xmp=SECRET),
    "JPEG with a profile": picture("JPEG", icc_profile=SECRET),
    "JPEG with Qt's comment": picture("JPEG", comment=b"parameters: " + SECRET, progressive=True),
    "JPEG with a late comment": picture("JPEG")[:-2] + COMMENT + b"\xff\xd9",
    "JPEG with a video after it": picture("JPEG") + SECRET + b"\xff\xd9",
    "JPEG in CMYK": picture("JPEG", mode="CMYK", comment=SECRET),
    "PNG with a prompt": with_fields(parameters=SECRET.decode()),
    "PNG with a compressed prompt": with_fields(True, workflow=SECRET.decode()),
    "PNG with words for a crop": with_fields(CartableCrop=SECRET.decode()),
    "PNG with a position": picture("PNG", mode="RGBA", exif=exif()),
    "PNG with a profile": picture("PNG", icc_profile=SECRET),
    "PNG with a chunk of its own": with_chunk(b"pRMt"),
    "PNG with bytes after it": picture("PNG", mode="P") + SECRET,
    "WebP": picture("WEBP", exif=exif(), xmp=SECRET),
    "GIF": picture("GIF", comment=SECRET),
}


def opened(content):
    image = Image.open(io.BytesIO(content))
    image.load()
    return image


def colour(image, x, y):
    return tuple(round(part / 255) for part in image.convert("RGB").getpixel((x, y)))


def assert_only_pixels(content):
    image = opened(content)
    assert SECRET not in content and not image.getexif()
    assert [key for key in image.info if not key.startswith("jfif")] == []
    assert (image.size, colour(image, 2, 2), colour(image, 37, 2)) == ((40, 20), (1, 0, 0), (0, 0, 1))


@pytest.mark.parametrize("name", MARKED)
def test_only_pixels_stay_and_cleaning_again_changes_nothing(name):
    clean = clean_picture(MARKED[name])
    assert_only_pixels(clean)
    assert clean_picture(clean) == clean


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_it_is_turned_upright_and_reduced(kind, orientation):
    photo = picture(kind, (400, 200), exif=exif(orientation))
    upright, small = ImageOps.exif_transpose(opened(photo)), opened(clean_picture(photo, 100))
    assert small.size == ((100, 50) if orientation < 5 else (50, 100))
    assert colour(small, 2, 2) == colour(upright, 8, 8)


def test_the_crop_stays_and_the_words_beside_it_go():
    clean = clean_picture(with_fields(CartableCrop="1 2 10", parameters=SECRET.decode()))
    assert opened(clean).info == {"CartableCrop": "1 2 10"}
    # Qt wrote each text field as a comment of its own.
    cropped = picture("JPEG", comment=b"CartableCrop: 1 2 10")
    assert clean_picture(cropped) == cropped
    clean = clean_picture(cropped[:20] + COMMENT + cropped[20:])
    assert opened(clean).info["comment"] == b"CartableCrop: 1 2 10" and SECRET not in clean


def test_transparency_and_deep_greys_stay():
    clear = picture("PNG", mode="P", transparency=opened(picture("PNG", mode="P")).getpixel((0, 0)))
    small = opened(clean_picture(clear, 20, compact=True))
    assert (small.getpixel((0, 0))[3], small.getpixel((19, 0))) == (0, (0, 0, 255, 255))
    Image.new("I;16", (8, 8), 0x8080).save(grey := io.BytesIO(), "PNG")
    assert opened(clean_picture(grey.getvalue(), 4)).getpixel((1, 1)) == (128, 128, 128)


def test_a_damaged_picture_is_cleaned_or_refused():
    chance, refused = random.Random(1), 0
    for _ in range(1500):
        content = bytearray(chance.choice(list(MARKED.values())))
        for _ in range(chance.randint(1, 3)):
            content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            clean = clean_picture(bytes(content[: chance.choice([None, chance.randrange(len(content))])]), 64)
        except Refusal:
            refused += 1
        else:
            assert clean_picture(clean, 64) == clean
    assert 0 < refused < 1500


def pictures_in(path):
    file = json.loads(path.read_bytes())
    owners = (file, *file.get("characters", ()))
    records = (*owners, *(page for owner in owners for page in owner["pages"]))
    written = (record.get("portrait") or record.get("picture") for record in records)
    return [base64.b64decode(one) for one in written if one]


@pytest.mark.parametrize("name", ["JPEG with a position", "PNG with a prompt"])
def test_nothing_else_leaves_by_the_command_line(tmp_path, name):
    def cli(*arguments):
        assert main(["--data-dir", str(tmp_path / "library"), *map(str, arguments)]) == 0

    with library_in(tmp_path / "library") as workspace:
        campaign = roster.create_campaign(workspace, "loop", "Été")
        # As formats 1 and 2 stored it.
        editing.set_picture(
            workspace, CHARACTER, add(workspace, "loop", "Zoé", campaign=campaign), MARKED[name]
        )
    (notes := tmp_path / "notes").mkdir()
    (notes / "p.jpg").write_bytes(MARKED[name] + b"another")
    (notes / "Photo.md").write_text("![](p.jpg)\n\nLe moulin", encoding="utf-8")
    cli("import", "--into", "Été", notes)
    for arguments, count in ((["Zoé"], 1), (["--for-players", "Zoé"], 1), (["Été"], 2)):
        cli("export", *arguments, tmp_path / "out.cartable")
        pictures = pictures_in(tmp_path / "out.cartable")
        assert len(pictures) == count
        for content in pictures:
            assert_only_pixels(content)


def test_the_command_line_stores_a_picture_reduced_and_clean(tmp_path, capsys):
    photo = picture("JPEG", (2048, 1024), exif=exif(6))
    (tmp_path / "kid.cartable").write_bytes(encoded(kid_file(portrait=base64.b64encode(photo).decode())))
    assert main(["--data-dir", str(tmp_path / "library"), "import", str(tmp_path / "kid.cartable")]) == 0
    assert "reduced to 512 pixels" in "".join(capsys.readouterr())
    with library_in(tmp_path / "library") as workspace:
        stored = workspace.picture(workspace.character("ab" * 16).portrait)
    assert opened(stored).size == (256, 512) and SECRET not in stored


@pytest.mark.parametrize("name", ["JPEG with a position", "PNG with a prompt", "WebP"])
def test_exchanges_neither_change_nor_degrade_an_old_picture(tmp_path, name):
    file = tmp_path / "zoe.cartable"
    with library_in(tmp_path / "gm") as gm, library_in(tmp_path / "player") as player:
        zoe = add(gm, "loop", "Zoé")
        editing.set_picture(gm, CHARACTER, zoe, MARKED[name])
        portrait = gm.character(zoe).portrait
        first = pictures_in(send(gm, zoe, file))
        import_file(player, file)
        for xp, (sender, receiver) in enumerate([(player, gm), (gm, player)] * 2, 1):
            change_sheet(sender, zoe, xp=xp)
            assert pictures_in(send(sender, zoe, file)) == first
            assert [str(line.difference.label) for line in compared(receiver, file.read_bytes()).lines] == [
                "XP"
            ]
            import_file(receiver, file)
        assert gm.character(zoe).portrait == player.character(zoe).portrait == portrait
        # One side replaces it while the other's file is on its way.
        send(gm, zoe, file)
        editing.set_picture(player, CHARACTER, zoe, png())
        import_file(player, file)
        import_file(gm, send(player, zoe, file))
        assert gm.picture(gm.character(zoe).portrait) == png()


def test_an_old_file_brings_nothing_new_to_a_library_that_stored_its_picture_as_it_came(workspace):
    photo = MARKED["JPEG with a position"]
    zoe = add(workspace, "loop", "Zoé")
    editing.set_picture(workspace, CHARACTER, zoe, photo)
    contents = read_bytes(BUILT_IN, encoded(kid_file(portrait=base64.b64encode(photo).decode())))
    assert contents.main.portrait == workspace.character(zoe).portrait
    assert_only_pixels(contents.pictures[contents.main.portrait])


def test_a_picture_that_another_program_replaced_is_a_new_one(workspace, tmp_path):
    zoe = add(workspace, "loop", "Zoé")
    editing.set_picture(workspace, CHARACTER, zoe, MARKED["GIF"])
    file = json.loads(send(workspace, zoe, tmp_path / "zoe.cartable").read_bytes())
    assert file["picture_id"].startswith(workspace.character(zoe).portrait)
    edited = read_bytes(BUILT_IN, encoded(file | {"portrait": base64.b64encode(png()).decode()}))
    assert edited.main.portrait != workspace.character(zoe).portrait


def test_an_old_picture_goes_clean_into_a_folder_of_markdown_and_comes_back_unchanged(workspace, tmp_path):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    add_page(workspace, "Le moulin", campaign=campaign)
    editing.set_picture(workspace, PAGE, workspace.pages(campaign)[0].id, MARKED["PNG with a prompt"])
    before = workspace.pages(campaign)[0].picture
    (out := tmp_path / "out").mkdir()
    export_notebook(workspace, campaign, out)
    (written,) = out.rglob("*.png")
    assert_only_pixels(written.read_bytes())
    import_pages(workspace, campaign, list(out.iterdir()))
    assert [page.picture for page in workspace.pages(campaign)] == [before]
