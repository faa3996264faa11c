"""Makes pages for a phone, and reads them back."""

import io

from bs4 import BeautifulSoup
from PIL import Image

from core.exchange.for_players import export_for_players


def phone_page(workspace, subject, path):
    assert export_for_players(workspace, subject, path) == ()
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def as_png(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def flat_picture(width, height):
    return as_png(Image.new("RGB", (width, height), "teal"))
