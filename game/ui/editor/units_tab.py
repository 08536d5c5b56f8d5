"""Placing, turning and equipping units."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from game.content.language import msg, tr
from game.content.scenario.schema import UnitTable
from game.control.editor import forces
from game.control.editor.forces import Loadout
from game.control.editor.review import Piece
from game.control.editor.sheet import Sheet
from game.control.wording.names import card_name, unit_name
from game.rules.board.squares import COMPASS, Square, bearing
from game.rules.core.cards import LOADOUT_LIMIT, POINTS, Card, FigureCard, Gear
from game.rules.core.scenario import Muster, Placement
from game.rules.core.units import Unit, Vehicle
from game.rules.engine import new_unit
from game.ui import theme
from game.ui.editor.fields import bounds
from game.ui.editor.tab import Desk, Tab, caption
from game.ui.form import Form, Option
from game.ui.gui import Gui, Row
from game.ui.table import pieces
from game.ui.words import compass_points


def draw_card(gui: Gui, card: Card, side: int, centre: tuple[int, int]) -> None:
    if isinstance(card, FigureCard):
        gui.image(f"figures/{card.look}-{side}", centre, 54, None, f"figures/rifleman-{side}")
        return
    for part, width in (("hull", 24), ("turret", 48))[: 1 + card.turret]:
        gui.image(
            f"vehicles/{card.look}-{part}-{side}", centre, width, None, f"vehicles/medium_tank-{part}-{side}"
        )


def draw_cards(form: Form, cards: list[Card], side: int, held: str, take: Callable[[Card], None]) -> None:
    """A tray of miniatures to choose from. `held` is the chosen card's key."""
    for card, cell in zip(cards, form.cells(len(cards), 3, 60), strict=True):
        click, chosen = partial(take, card), card.key == held
        form.gui.button("", cell, click, partial(_summary, card), chosen, name=f"Card: {card.key}")
        draw_card(form.gui, card, side, (cell.centerx, cell.top + 24))
        caption(form.gui, card_name(card), cell, chosen)


def equip(form: Form, sheet: Sheet, card: FigureCard) -> None:
    """A2, B12: what would not fit is offered greyed, with the reason."""
    loadout = Loadout(sheet.shop, card)

    def offered(key: str) -> list[Option]:
        kinds = tuple(POINTS) if key == "gear" else ("grenade", "charge")
        gear = (item for item in sheet.shop.review.library.gear.values() if item.kind in kinds)
        return [
            Option(_priced(item), item.key, loadout.refusal(item), pieces.gear_icon(item)) for item in gear
        ]

    def change(key: str, carried: list[str], item: int | str) -> None:
        sheet.set(key, [*carried, item] if isinstance(item, str) else carried[:item] + carried[item + 1 :])

    gear = tr("Gear: {points} of {most} points", points=loadout.points, most=LOADOUT_LIMIT)
    for key, label, items in (("gear", gear, card.gear), ("grenades", tr("Grenades"), card.grenades)):
        act = partial(change, key, [item.key for item in items])
        colour = theme.BAD if key == "gear" and loadout.points > LOADOUT_LIMIT else theme.TEXT
        form.items(label, [card_name(item) for item in items], act, partial(offered, key), act, colour, key)


def _priced(item: Gear) -> str:
    return f"{card_name(item)} ({POINTS[item.kind]})" if item.kind in POINTS else card_name(item)


def _summary(card: Card) -> list[Row]:
    if isinstance(card, FigureCard):
        facts = tr("Defence {defence}, wounds {wounds}", defence=card.arena.defence, wounds=card.arena.wounds)
        gear = [*card.gear, *card.grenades]
    else:
        facts = tr(
            "Armour {front}/{side}/{rear}, speed {speed}",
            speed=card.speed,
            **{str(k): v for k, v in card.armour.items()},
        )
        gear = [gun for gun in (card.main_gun, *card.machine_guns) if gun]
    return [Row(card_name(card), bold=True), Row(facts), Row(", ".join(map(card_name, gear)), theme.MUTED)]


class UnitsTab(Tab):
    title = msg("Units")
    hint = msg(
        "Click to place, or drag to aim. Click a unit to equip it, and drag to move it. Right-click removes."
    )
    places = ("units",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.card = "rifleman"
        self._chosen: tuple[int, int] | None = None  # its side, and its place in that side's list
        self._held: Piece | None = None

    @property
    def chosen(self) -> Piece | None:
        return next((p for p in self.shop.review.pieces if (p.unit.side, p.index) == self._chosen), None)

    def panel(self, form: Form) -> None:
        self.choose_side(form)
        cards = list(self.shop.review.library.cards.values())
        draw_cards(form, cards, self.desk.side, self.card, self._take_up)

    def _take_up(self, card: Card) -> None:
        self.card, self._chosen = card.key, None

    def press(self, at: Square) -> None:
        self._held = self.shop.review.piece_at(at)

    def _ghost(self, start: Square, at: Square) -> Unit | None:
        """The unit as letting go would leave it."""
        review = self.shop.review
        if self._held:
            (x, y), board = self._held.unit.at, review.field.board
            to = x + at[0] - start[0], y + at[1] - start[1]
            return replace(self._held.unit, at=to if to in board else at)
        if not (card := review.library.cards.get(self.card)):
            return None
        facing = forces.inward(self.shop, start) if at == start else bearing(start, at)
        return new_unit(review.field, self.desk.side, Muster("", "", card), Placement("", start, facing))

    def release(self, start: Square, at: Square) -> None:
        ghost, held, self._held = self._ghost(start, at), self._held, None
        if ghost and held:
            forces.sheet_of(self.shop, held).set("at", list(ghost.at))
            self._chosen = (held.unit.side, held.index) if start == at or self._chosen else None
        elif self.chosen:
            self._chosen = None
        elif ghost:
            forces.place(self.shop, self.desk.side, self.card, start, ghost.facing)

    def right_click(self, at: Square) -> None:
        if piece := self.shop.review.piece_at(at):
            self._remove(piece)

    def _remove(self, piece: Piece) -> None:
        self._chosen = None
        forces.remove(self.shop, piece)

    def key(self, event: pygame.Event, at: Square | None) -> bool:
        piece = (self.shop.review.piece_at(at) if at else None) or self.chosen
        if event.key == pygame.K_ESCAPE and self.chosen:
            self._chosen = None
            return True
        if piece and event.key == pygame.K_r:
            forces.turn(self.shop, piece, piece.unit.facing + (-1 if event.mod & pygame.KMOD_SHIFT else 1))
        elif piece and event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self._remove(piece)
        return False

    def overlay(self, gui: Gui, at: Square | None) -> None:
        camera, under = self.desk.canvas.camera, self.shop.review.piece_at(at) if at else None
        if self.chosen:
            pieces.draw_ring(gui.screen, camera, self.chosen.unit, theme.BRASS)
        if at and under and not self.start:
            self.shade(gui, list(under.unit.squares), theme.WHITE, 30)
            self.desk.canvas.write(gui.screen, unit_name(under.unit.name), (at[0], at[1] - 1), gui.px(12))
        elif at and (self._held or not self.chosen) and (ghost := self._ghost(self.start or at, at)):
            pieces.draw_piece(gui.screen, camera, ghost, pieces.pose_of(ghost), 0.65)

    def popup(self, gui: Gui, port: Rect) -> None:
        if not (piece := self.chosen) or self.start:
            return
        unit, sheet = piece.unit, forces.sheet_of(self.shop, piece)
        box = Rect(port.left + 10, port.top + 10, 300, 250 if isinstance(unit, Vehicle) else 400)
        if self.desk.canvas.camera.pixel(unit.at).x < gui.px(port.centerx):
            box.right = port.right - 10
        gui.panel(box, theme.PANEL, 8, theme.EDGE)
        with self.desk.focus.form(gui, "unit", box.inflate(-14, -12).move(5, 0)) as form:
            form.heading(card_name(unit.card), partial(setattr, self, "_chosen", None), theme.SIDE[unit.side])
            form.text(
                tr("Name"),
                sheet.get("name", ""),
                lambda text: sheet.set("name", text.strip() or None),
                unit_name(unit.name),
            )
            form.note(tr("Facing (R turns it)"))
            form.choice("Facing", compass_points(), unit.facing, partial(forces.turn, self.shop, piece))
            if isinstance(unit, Vehicle) and unit.card.turret:
                form.note(tr("Turret"))
                form.choice(
                    "Turret", compass_points(), unit.turret, lambda way: sheet.set("turret", COMPASS[way])
                )
            tip = tr("A reinforcement enters here at the start of that turn.")
            turns, arrive = bounds(UnitTable, "arrives"), partial(sheet.set, "arrives")
            form.number(tr("Arrives on turn"), piece.arrives or None, turns, arrive, tr("At start"), tip)
            if isinstance(unit.card, FigureCard):
                equip(form, sheet, unit.card)
            form.button(tr("Remove this unit"), partial(self._remove, piece))
