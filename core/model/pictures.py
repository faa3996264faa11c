"""Pictures as the library keeps them and as they leave it: upright, reduced, and only pixels and a crop."""

import io
import re
import warnings
from typing import TYPE_CHECKING

from core.model.documents import PAGE_PICTURE_SIDE
from core.model.errors import Refusal
from core.model.text import tr

if TYPE_CHECKING:
    from PIL.Image import Image

PORTRAIT_SIDE = 512
MAX_MEGAPIXELS = 64
# Pillow's names. The frozen app holds no other codec.
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
# A PNG's text field, or the start of a JPEG's comment, as Qt reads them. Its value is "x y side".
CROP_KEY = "CartableCrop"
CROP = "[0-9]{1,5} [0-9]{1,5} [0-9]{1,5}"
_PNG_CROP = re.compile(f"{CROP_KEY}\0({CROP})".encode())
_JPEG_CROP = re.compile(f"{CROP_KEY}: ({CROP})".encode())
_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"pHYs", b"IDAT")
_JPEG_HEADER = re.compile(b"JFIF\0.{7}\0\0", re.DOTALL)
_JPEG_MARKER = re.compile(b"\xff[^\0\xd0-\xd7]")


def clean_picture(
    content: bytes, side: int = PAGE_PICTURE_SIDE, *, crop: str = "", compact: bool = False
) -> bytes:
    """Takes a picture's file, and returns a PNG or a JPEG of `side` pixels at most, with no metadata.

    One that is already so comes back byte for byte, so that cleaning again never degrades it.
    `crop` replaces the picture's own. With `compact`, an opaque PNG becomes a JPEG, which weighs less.
    Raises a `Refusal`, whose reason can follow a file's name.
    """
    from PIL import Image

    too_large = Refusal(tr("a picture has {most} megapixels at most", most=MAX_MEGAPIXELS))
    try:
        # Pillow warns of damaged metadata, which is dropped anyway.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=FORMATS) as image,
        ):
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            fits = max(image.size) <= side
            # Drawing programs save an alpha channel even when nothing shows through.
            see_through = image.has_transparency_data and not (compact and _is_opaque(image))
            lossless = see_through or (fits and not compact and image.format in ("PNG", "GIF"))
            bare = _is_bare_png(content) if lossless else _is_bare_jpeg(content, image)
            if fits and bare and not crop:
                return content
            return _encoded(_upright_within(image, side), crop or _crop_of(image), lossless)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refusal(tr("it is not a whole PNG, JPEG, WebP, GIF or BMP picture")) from None


def for_a_phone(clean: bytes, side: int, square: bool = False) -> bytes:
    """What `clean_picture` returned, as a light WebP of `side` pixels at most. `square` applies its crop."""
    from PIL import Image

    file = io.BytesIO()
    with Image.open(io.BytesIO(clean), formats=FORMATS) as image:
        least = min(image.size)
        # With no crop, the middle of a wide picture, and the top of a tall one.
        x, y, size = map(int, _crop_of(image).split() or ((image.width - least) // 2, 0, least))
        size = max(1, min(size, least))
        x, y = min(x, image.width - size), min(y, image.height - size)
        shown = image.crop((x, y, x + size, y + size)) if square else image
        _upright_within(shown, side).save(file, "WEBP", quality=70, method=2)
    return file.getvalue()


def picture_suffix(clean: bytes) -> str:
    """The end of a file's name, for what `clean_picture` returned."""
    return ".png" if clean.startswith(b"\x89PNG") else ".jpg"


def _is_opaque(image: "Image") -> bool:
    return image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255)


def _is_bare_png(content: bytes) -> bool:
    """Whether it holds only pixels and a crop. Pillow skips the chunks that it does not know."""
    start = 8
    while content.startswith(b"\x89PNG") and start < len(content):
        name, end = content[start + 4 : start + 8], start + 8 + int.from_bytes(content[start : start + 4])
        if name not in _PNG_PIXELS and not (name == b"tEXt" and _PNG_CROP.fullmatch(content, start + 8, end)):
            return content[start:] == b"\0\0\0\0IEND\xaeB`\x82"
        start = end + 4
    return False


def _is_bare_jpeg(content: bytes, image: "Image") -> bool:
    """Whether it holds only pixels and a crop. Phones put a video or more pictures after the pixels."""
    from PIL.JpegImagePlugin import JpegImageFile

    if not isinstance(image, JpegImageFile):
        return False
    after_pixels = _JPEG_MARKER.search(content, content.find(b"\xff\xda") + 2)
    return (
        after_pixels is not None
        and content[after_pixels.start() :] == b"\xff\xd9"
        and all(_JPEG_HEADER.fullmatch(data) or _JPEG_CROP.fullmatch(data) for _, data in image.applist)
    )


def _crop_of(image: "Image") -> str:
    comments = (_JPEG_CROP.fullmatch(data) for _, data in getattr(image, "applist", ()))
    crop = next((found[1].decode() for found in comments if found), str(image.info.get(CROP_KEY)))
    return crop if re.fullmatch(CROP, crop) else ""


def _upright_within(image: "Image", side: int) -> "Image":
    from PIL import Image, ImageOps

    # A JPEG can be decoded at a fraction of its size, in a fraction of the time.
    image.draft(None, (side, side))
    if image.mode.startswith("I"):
        # Converting would clip 16 bits of grey to white.
        image = image.point(lambda grey: grey / 257)
    pixels = image.convert("RGBA" if image.has_transparency_data else "RGB")
    pixels.thumbnail((side, side), Image.Resampling.LANCZOS)
    # Phones store portraits on their side, with a note saying so.
    ImageOps.exif_transpose(pixels, in_place=True)
    pixels.info = {}
    return pixels


def _encoded(pixels: "Image", crop: str, lossless: bool) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    file, fields = io.BytesIO(), PngInfo()
    if crop:
        fields.add_text(CROP_KEY, crop)
    if lossless:
        pixels.save(file, "PNG", pnginfo=fields)
    else:
        pixels.convert("RGB").save(file, "JPEG", quality=90, comment=crop and f"{CROP_KEY}: {crop}")
    return file.getvalue()
