"""A game's accents, from the one colour that its rulebook gives."""

from colorsys import hls_to_rgb, rgb_to_hls

# Relative luminances that keep a contrast of 4.5:1 with every surface of the light theme, and of the dark.
_BRIGHTEST_ON_LIGHT = 0.11
_DIMMEST_ON_DARK = 0.38


def accents(colour: str) -> tuple[str, str]:
    """From "#rgb" or "#rrggbb": that hue for a light window, then for a dark one."""
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    given = bytes.fromhex(digits)
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in given))

    def shade(step: int) -> bytes:
        moved = max(0, min(1, lightness + step / 100))
        return bytes(round(255 * part) for part in hls_to_rgb(hue, moved, saturation))

    light = next(one for one in map(shade, range(0, -101, -1)) if _luminance(one) <= _BRIGHTEST_ON_LIGHT)
    dark = next(one for one in map(shade, range(101)) if _luminance(one) >= _DIMMEST_ON_DARK)
    return f"#{light.hex()}", f"#{dark.hex()}"


def _luminance(colour: bytes) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
