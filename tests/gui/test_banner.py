"""Each game's header, on screen and on paper."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from core.games import BUILT_IN
from core.rules.game import Banner
from gui.widgets import banner, painting
from tests.gui.test_access import difference

WIDTH, HEIGHT = 400, 50


def pixels(game, sparing, right=WIDTH):
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    image.fill("#ffffff")
    with painting.painting(image) as painter:
        banner.paint_banner(painter, QRectF(image.rect()), game, sparing)
    return [image.pixelColor(x, y).name() for x in range(right) for y in range(0, HEIGHT, 4)]


@pytest.mark.parametrize("game", list(BUILT_IN), ids=lambda game: game.id)
def test_the_motif_leaves_the_words_a_plain_band_and_paper_nearly_white(qapp, game):
    clear = int(WIDTH - banner.MOTIF_WIDTH * HEIGHT)
    assert set(pixels(game, False, clear)) == {banner.band_colour(game)}
    assert set(banner.shades(game)) <= set(pixels(game, False))
    assert set(pixels(game, True, clear)) == {"#ffffff"}
    printed = pixels(game, True)
    assert 0.92 < printed.count("#ffffff") / len(printed) < 1


def test_a_game_that_gives_only_an_accent_gets_a_legible_band():
    accents = [QColor.fromHsv(hue, 255, 255).name() for hue in range(0, 360, 15)] + ["#777777"]
    for accent in accents:
        game = replace(next(iter(BUILT_IN)), accent=(accent, accent), banner=Banner())
        assert difference(banner.MUTED, banner.band_colour(game)) >= 4.5, accent
