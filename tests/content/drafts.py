"""Small maps, written for one test each."""

import json
import random
from pathlib import Path

import pygame
import pytest

from game.content.errors import InputError

SAMPLES = Path(__file__).parent / "maps"
FORMATS = Path(__file__).parent / "formats"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))

TILE = 16
FLIP_X, FLIP_Y, SWAP = 1 << 31, 1 << 30, 1 << 29
RED, GREEN, BLUE, YELLOW = (200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)


def properties(**values):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{listed}</properties>"


# sheet.png: 1 is red road, 2 a green wall, 3 blue at level 2, and 4 has a colour in each quarter.
TILESET = f"""<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16">
<image source="sheet.png" width="64" height="16"/>
<tile id="0">{properties(terrain="road")}</tile>
<tile id="1">{properties(terrain="wall")}</tile>
<tile id="2">{properties(elevation=2)}</tile>
</tileset>"""


def write_images(folder):
    sheet = pygame.Surface((4 * TILE, TILE))
    for index, colour in enumerate((RED, GREEN, BLUE, YELLOW)):
        sheet.fill(colour, (index * TILE, 0, TILE, TILE))
    for index, colour in enumerate((RED, GREEN, BLUE, YELLOW)):
        sheet.fill(colour, (3 * TILE + index % 2 * 8, index // 2 * 8, 8, 8))
    pygame.image.save(sheet, folder / "sheet.png")

    rng = random.Random(1)
    patches = pygame.Surface((72, 56), pygame.SRCALPHA)
    for x in range(0, 72, 8):
        for y in range(0, 56, 8):
            patches.fill([*rng.choices(range(256), k=3), rng.choice((255, 255, 128, 0))], (x, y, 8, 8))
    patches.fill((255, 0, 255), (8, 8, 16, 8))
    pygame.image.save(patches, folder / "patches.png")


def layer(*rows, extra=""):
    cells = ",\n".join(",".join(map(str, row)) for row in rows)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="Ground" {size} {extra}><data encoding="csv">{cells}</data></layer>'


def filled(gid, extra=""):
    return layer(*[[gid] * 4] * 4, extra=extra)


def objects(*items, extra=""):
    return f"<objectgroup {extra}>{''.join(items)}</objectgroup>"


def zone(name, box, kind="open", extra="", shape=""):
    x, y, width, height = box
    where = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<object name="{name}" type="zone" {where} {extra}>{properties(kind=kind)}{shape}</object>\n'


def write_map(folder, *body, tilesets=TILESET, **attributes):
    """A map of 4 × 4 squares, unless the attributes say otherwise."""
    write_images(folder)
    given = {"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": TILE, "tileheight": TILE}
    listed = " ".join(f'{name}="{value}"' for name, value in (given | attributes).items())
    path = folder / "map.tmx"
    path.write_text("\n".join([f"<map {listed}>", tilesets, *body, "</map>"]), encoding="utf-8")
    return path


def problems(read, path):
    with pytest.raises(InputError) as caught:
        read(path)
    return caught.value.problems


def message(read, path):
    """The one problem that reading the file gives."""
    (problem,) = problems(read, path)
    return str(problem)
