"""The colours of the band that heads a sheet: those that its game gives, or else shades of its accent."""

from colorsys import hls_to_rgb, rgb_to_hls

from core.rules.game import AnyGame


def _shade(accent: str, lightness: float, saturation: float = 1) -> str:
    hue, _, full = rgb_to_hls(*(part / 255 for part in bytes.fromhex(accent[1:])))
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, full * saturation)).hex()


def band_colour(game: AnyGame) -> str:
    return game.banner.band or _shade(game.accent[0], 0.15, 0.7)


def shades(game: AnyGame) -> tuple[str, ...]:
    """The motif's three colours, darkest first."""
    return game.banner.shades or tuple(_shade(game.accent[0], light) for light in (0.3, 0.46, 0.66))
