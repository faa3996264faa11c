"""Draws each example's `map.png`. Shapes are written as SVG, on a sheet of 800 by 500."""

from collections.abc import Sequence
from random import Random

from PIL import Image
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core.rules.content import folder_of

SIZE = (1920, 1200)
ROOFS, SLATES = ("#c9805e", "#b96f52", "#d6a07a", "#a9958a"), ("#9a958f", "#b0a79b", "#8a8f96", "#b98d78")
CROPS, CRATES = ("#e9dca4", "#c9d59a", "#dfcf94", "#bfd096"), ("#a8483f", "#3f6f8a", "#c99a3c", "#5c7d5a")
CANALS = "M-10 330C120 330 190 270 300 290M450 260C470 180 430 100 460 -10M500 330C600 300 700 350 810 290"
dice = Random(0)


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str, width: float, dashes: str = "none") -> str:
    look = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" {look}/>'


def road(path: str, width: float = 6) -> str:
    return line(path, "#c2b795", width + 2) + line(path, "#faf5e4", width)


def water(path: str, colour: str = "#8fbad0", shore: str = "#efe5c0") -> str:
    return line(path, shore, 16) + shape(path, colour) + line(path, "#b5d5e0", 6)


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def wood(
    x: int, y: int, across: int, down: int, greens: Sequence[str] = ("#8fb077", "#9dbb82", "#7fa36c")
) -> str:
    spots = [(dice.uniform(-1, 1), dice.uniform(-1, 1)) for _ in range(across * down // 26)]
    trees = sorted((y + v * down, x + u * across) for u, v in spots if u * u + v * v < dice.uniform(0.6, 1.1))
    return "".join(disc(u + 1, v + 2, 6.5, "#6f9260") + disc(u, v, 6, dice.choice(greens)) for v, u in trees)


def plots(
    x: int,
    y: int,
    turn: int,
    grid: tuple[int, int],
    cell: tuple[int, int],
    fills: Sequence[str],
    gap: int = 4,
) -> str:
    """Rows of houses, fields, crates or boats, each with a ridge. A few are missing."""
    drawn = ""
    for left in range(0, grid[0] * (cell[0] + gap), cell[0] + gap):
        for top in range(0, grid[1] * (cell[1] + gap), cell[1] + gap):
            width, height = cell[0] * dice.uniform(0.8, 1), cell[1] * dice.uniform(0.85, 1)
            if dice.random() < 0.88 or not drawn:
                box = f'<rect x="{left}" y="{top}" width="{width}" rx="1"'
                drawn += f'{box} height="{height + 1.2}" opacity=".2"/>'
                drawn += f'{box} height="{height}" fill="{dice.choice(fills)}"/>'
                drawn += f'{box} height="{height / 2}" fill="white" opacity=".18"/>'
    return f'<g transform="translate({x} {y}) rotate({turn})">{drawn}</g>'


def tower(x: int, y: int) -> str:
    return disc(x + 3, y + 4, 15, "#8d9678") + disc(x, y, 15, "#d9d6cc") + disc(x, y, 9, "#6d7378")


MAPS = {
    "loop": (
        shape("M0 0H800V500H0Z", "#dbe2b9"),
        plots(20, 262, -7, (5, 2), (44, 30), CROPS, 3) + plots(575, 268, 9, (7, 4), (18, 11), CROPS, 3),
        wood(105, 130, 150, 85) + wood(735, 55, 115, 80) + wood(365, 25, 45, 40) + wood(775, 300, 45, 40),
        line("M500 -5C460 110 490 170 530 230S585 340 520 430", "#8fbad0", 13),
        water("M-20 400C90 350 190 375 270 410S470 465 570 395S740 330 820 355V520H-20Z"),
        road("M335 -5C345 90 365 160 395 215S425 320 350 385", 4)
        + road("M650 208L625 135M660 208L690 275", 3),
        road("M-5 258C150 245 280 238 395 215S650 195 805 225"),
        plots(312, 165, -10, (4, 3), (12, 10), ROOFS) + plots(398, 150, -6, (5, 4), (12, 9), ROOFS),
        plots(325, 245, -10, (5, 4), (12, 10), ROOFS) + plots(430, 226, -4, (4, 3), (12, 10), ROOFS),
        line("M230 235A200 200 0 1 1 630 235A200 200 0 1 1 230 235", "#b8703f", 1.4, "3 7"),
        tower(612, 118) + tower(578, 88) + tower(570, 132),
    ),
    "flood": (
        shape("M0 0H800V500H0Z", "#d3d6b6"),
        plots(30, 365, 8, (4, 3), (44, 30), CROPS, 3) + wood(60, 130, 100, 90) + wood(745, 440, 110, 80),
        road(
            "M-5 305C120 300 200 290 290 265M600 215C680 195 740 150 805 140M150 298C150 200 215 110 205 -5"
        ),
        water(
            "M340 -20C360 90 250 150 265 260S330 400 400 520H560C570 400 660 340 630 220S490 110 500 -20Z",
            "#7fa6b3",
        ),
        line("M275 269C380 240 500 240 622 209M440 243L455 390M430 243L405 110", "#9dbec6", 5, "9 6"),
        plots(345, 180, -10, (10, 3), (14, 11), ("#7199a8", "#769eac")),
        plots(370, 268, -10, (10, 4), (14, 11), ("#7199a8", "#769eac")),
        plots(478, 196, -10, (1, 1), (34, 24), ROOFS) + wood(590, 20, 65, 55),
        plots(660, 225, -18, (7, 6), (13, 6), ("#f7f4ea", "#e8dfc4", "#dfe6e4"), 6),
        plots(68, 245, -2, (4, 3), (13, 10), ROOFS) + plots(172, 232, -8, (4, 3), (13, 10), ROOFS),
    ),
    "brigades": (
        shape("M0 0H800V500H0Z", "#ded8ca"),
        water(
            "M-20 290H130V430H250V290H350V450H490V290H590V400H680V250L820 200V520H-20Z", "#6f93a8", "#b9b2a4"
        ),
        plots(8, 6, 0, (14, 5), (22, 17), SLATES, 7) + plots(450, 6, 0, (12, 4), (22, 17), SLATES, 7),
        road("M-5 145H430L805 115M428 -5V280M190 145V280M635 130V280", 10),
        line("M-5 262H560L805 178M420 262V440", "#6b665e", 5, "1.2 4") + wood(545, 185, 48, 26),
        plots(15, 175, 0, (3, 2), (48, 28), SLATES, 7) + plots(210, 175, 0, (4, 2), (44, 28), SLATES, 7),
        plots(142, 305, 0, (4, 11), (22, 7), CRATES, 3) + plots(362, 305, 0, (2, 13), (22, 7), CRATES, 3),
        plots(608, 315, 0, (1, 1), (58, 52), ROOFS),
        shape("M506 305H550V430Q550 462 528 478Q506 462 506 430Z", "#39434c"),
        plots(512, 318, 0, (3, 5), (9, 20), CRATES, 2) + line("M455 335H530M455 395H530", "#d9a521", 6),
    ),
    "impact": (
        shape("M0 0H800V500H0Z", "#e6d9bd"),
        plots(-20, -5, -6, (34, 30), (18, 14), ROOFS, 7),
        road("M-5 130C200 150 330 60 520 90S720 60 805 30M250 -5L290 250M650 70L690 330", 11),
        line(CANALS, "#e6d9bd", 36),
        water(
            "M250 300C260 220 420 200 490 250S560 400 640 440S780 420 820 430V520H150Q240 410 250 300Z",
            "#6aa5a8",
        ),
        line(CANALS, "#6aa5a8", 20),
        plots(318, 268, 12, (7, 9), (17, 6), ("#8a5a3c", "#c9503c", "#e8b84a", "#f2e6c8"), 5),
        line("M430 150H478M130 292L140 332", "#54463c", 6) + plots(585, 340, 8, (1, 1), (86, 44), SLATES),
    ),
}


def main() -> None:
    _application = QGuiApplication(["maps", "-platform", "offscreen"])
    for game_id, shapes in MAPS.items():
        image = QImage(*SIZE, QImage.Format.Format_RGB888)
        with QPainter(image) as painter:
            QSvgRenderer(f'<svg viewBox="0 0 800 500">{"".join(shapes)}</svg>'.encode()).render(painter)
        picture = Image.frombytes("RGB", SIZE, bytes(image.constBits()))
        picture.quantize(200, Image.Quantize.MAXCOVERAGE).save(folder_of(game_id) / "map.png", optimize=True)


if __name__ == "__main__":
    main()
