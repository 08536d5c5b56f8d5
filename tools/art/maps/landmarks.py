"""What makes one battlefield unlike the rest: railways, boats, pillars, graves, standing stones and snow."""

from collections.abc import Iterator

from tools.art.fields import mix, ramp, rgb
from tools.art.maps.plan import TILE, centre
from tools.art.maps.plants import boulder
from tools.art.maps.site import Site
from tools.art.maps.works import IRON, MORTAR, TIMBER

LIVERIES = rgb("#8a4a36"), rgb("#56685c"), rgb("#7b6a4c")
STONE = rgb("#a3a196")


def raise_landmarks(site: Site) -> None:
    for landmark in (_tracks, _wagons, _boats, _pillars, _graves, _standing_stones):
        landmark(site)


def frost(site: Site) -> None:
    """Snow lies in patches on whatever is dry."""
    lying = ramp(site.ragged * 0.7 + site.patchy * 0.6 + site.grain * 0.35, -0.5, 1.6)
    site.colour = mix(site.colour, rgb("#dde4ea"), (0.1 + 0.55 * lying) * ramp(site.land, -10, -4))


def _blocks(site: Site, letters: str) -> Iterator[tuple[float, float, float, float]]:
    """The centre and size, in pixels, of each rectangle of these letters."""
    squares = set(site.plan.squares(letters))
    for x, y in sorted(squares):
        if (x - 1, y) not in squares and (x, y - 1) not in squares:
            width = next(n for n in range(1, 999) if (x + n, y) not in squares)
            height = next(n for n in range(1, 999) if (x, y + n) not in squares)
            yield (x + width / 2) * TILE, (y + height / 2) * TILE, width * TILE, height * TILE


def _tracks(site: Site) -> None:
    for x, y in site.scatter("H", 46, -3):
        size = site.rng.uniform(2, 4)
        site.ball((x, y, 0.5), (size * 1.3, size, 1.6), site.vary(rgb("#756f66"), 0.14), site.jitter(90))
    for x, y, length, _ in _blocks(site, "HW"):
        for along in range(int(x - length / 2) + 12, int(x + length / 2), 28):
            site.stain((along, y + site.jitter(8)), 30, rgb("#2f2a25"), 0.3)
            site.box((along, y + site.jitter(2), 4), (13, 98), site.vary(rgb("#5a4633")), site.jitter(1.5))
        for side in (-30, 30):
            for along in range(int(x - length / 2) + 32, int(x + length / 2), TILE):
                site.box((along, y + side, 6), (TILE + 6, 9), rgb("#5d4030"), corner=0.5, bevel=0.5)
                site.box((along, y + side, 9), (TILE + 6, 4), rgb("#b4b6b8"), corner=0.5, bevel=0.5)


def _wagons(site: Site) -> None:
    for number, (x, y, length, width) in enumerate(_blocks(site, "W")):
        paint = LIVERIES[number % len(LIVERIES)]
        for side in (-30, 30):
            site.rod((x - length / 2, y + side, 18), (x + length / 2, y + side, 18), 6, IRON, flat_ends=True)
        site.box((x, y, 44), (length - 20, width - 14), paint * 0.7)
        if number % 3 == 1:
            site.rod((x - length / 2 + 62, y, 30), (x + length / 2 - 62, y, 30), 50, paint * 1.15)
            site.disc((x, y, 86), 19, IRON * 1.5, 4)
            site.disc((x, y, 89), 11, paint, 3)
        else:
            for along in range(int(x - length / 2) + 34, int(x + length / 2) - 20, 45):
                site.box((along, y, 60), (44, width - 20), site.vary(paint, 0.04), bevel=4)
            site.box((x, y, 64), (length - 30, 18), TIMBER * 0.9)
        for _ in range(9):
            at = x + site.jitter(length / 2 - 40), y + site.jitter(30)
            site.stain(at, site.rng.uniform(12, 28), rgb("#4a3222"), 0.4)


def _boats(site: Site) -> None:
    for number, (x, y, length, width) in enumerate(_blocks(site, "v")):
        for shrink, top, colour in ((3, 6, LIVERIES[number % 3] * 1.25), (10, 6.5, TIMBER * 0.8)):
            a, b = length / 2 - shrink, width * 0.46 - shrink
            outline = [(-a, -b * 0.7), (-a / 3, -b), (a * 0.45, -b), (a, 0), (a * 0.45, b), (-a / 3, b)]
            site.plate([(x + i, y + j) for i, j in (*outline, (-a, b * 0.7))], top, colour, 1.5)
        for along in (-0.28, -0.03, 0.2):
            site.box((x + along * length, y, 10), (11, width * 0.92 - 16), TIMBER * 1.35)
        site.rod((x - length * 0.35, y - 7, 13), (x + length * 0.25, y + 6, 13), 2.5, rgb("#d2c29a"))


def _pillars(site: Site) -> None:
    stone = rgb(site.plan.masonry)
    for square in site.plan.squares("I"):
        x, y = centre(*square)
        site.box((x, y, 14), (58, 58), site.vary(stone * 0.85), bevel=4)
        for dx, dy in ((-17, 0), (17, 0), (0, -17), (0, 17)):
            site.disc((x + dx, y + dy, 54), 10, site.vary(stone, 0.04), 4)
        site.disc((x, y, 60), 20, site.vary(stone, 0.04), 4)


def _graves(site: Site) -> None:
    for square in site.plan.squares("g"):
        x, y = centre(*square)
        tilt, stone = site.jitter(7), site.vary(STONE)
        site.stain((x, y), 42, MORTAR, 0.6)
        site.box(site.spot(x, y, 16), (34, 56), stone, tilt, bevel=4)
        site.box(site.spot(x, y, 19), (5, 36), stone * 0.7, tilt, bevel=1)
        site.box(site.spot(x, y - 7, 19), (20, 5), stone * 0.7, tilt, bevel=1)
        site.stain((x + site.jitter(14), y + site.jitter(22)), 16, rgb("#667040"), 0.6)


def _standing_stones(site: Site) -> None:
    for square in site.plan.squares("R"):
        x, y = centre(*square)
        site.stain((x, y), 56, MORTAR, 0.6)
        boulder(site, x, y, 33, STONE * 0.9, 8)
        boulder(site, x + site.jitter(5), y + site.jitter(5), 22, STONE, 32)
        site.stain((x + site.jitter(12), y + site.jitter(12)), 15, rgb("#9a9a55"), 0.6)
