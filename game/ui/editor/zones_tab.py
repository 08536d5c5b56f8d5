"""Drawing zones, and linking them."""

from functools import partial
from typing import get_args

import pygame

from game.content.language import msg, tr
from game.content.scenario.schema import LinkTable
from game.control.editor import zones
from game.control.editor.sheet import Sheet
from game.control.editor.terrain import block
from game.control.editor.workshop import Workshop
from game.rules.board.squares import Square
from game.rules.board.zones import Zone, ZoneKind
from game.ui import theme
from game.ui.editor.fields import fields
from game.ui.editor.tab import Desk, Tab
from game.ui.editor.words import worded
from game.ui.form import Form, Option
from game.ui.gui import Gui


def zone_options(shop: Workshop) -> list[Option]:
    """The drawn zones, then the neutral ground between them."""
    drawn = [zone.name for zone in shop.draft.map.zones]
    return [Option(name, name) for name in dict.fromkeys([*drawn, *shop.review.field.board.zones])]


class ZonesTab(Tab):
    title = msg("Zones")
    hint = msg("Drag out a zone, or click one to change it. Right-click removes it.")
    zone_names = True
    places = ("links",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.mode = "new"
        self.kind: ZoneKind = "open"
        self._name = ""

    @property
    def chosen(self) -> Zone | None:
        return next((zone for zone in self.shop.draft.map.zones if zone.name == self._name), None)

    def panel(self, form: Form) -> None:
        modes = [(tr("New zone"), "new"), (tr("Add to it"), "add"), (tr("Cut away"), "cut")]
        form.choice("Draw", modes, self.mode, partial(setattr, self, "mode"))
        if zone := self.chosen:
            form.heading(zone.name, partial(zones.erase, self.shop, zone.squares), theme.ZONE[zone.kind])
            form.text(tr("Name"), zone.name, self._rename)
        else:
            form.note(tr("Arena counts range in zones. Ground that you leave bare is neutral."))
        form.choice("Kind", worded(*get_args(ZoneKind)), zone.kind if zone else self.kind, self._set_kind, 3)
        if drawn := self.shop.draft.map.zones:
            form.heading(tr("On the map"))
            form.choice(
                "Zone", [(z.name, z.name) for z in drawn], self._name, partial(setattr, self, "_name"), 2
            )
        for number, link in enumerate(Sheet(self.shop).entries("links"), 1):
            form.prefix = f"Link {number} "
            form.heading(tr("Link {number}", number=number), link.remove)
            offers = {"zones": partial(zone_options, self.shop)}
            fields(form, link, LinkTable, "zones", "check", "number", offers=offers)
        form.prefix = ""
        if len(drawn) > 1:
            add = partial(Sheet(self.shop).append, "links", {"zones": [zone.name for zone in drawn[-2:]]})
            form.button(
                tr("Add a link"),
                add,
                tr("A link carries shots between two zones, and figures too if it has a check."),
            )

    def _rename(self, name: str) -> None:
        self._name = zones.rename(self.shop, self._name, name)

    def _set_kind(self, kind: ZoneKind) -> None:
        self.kind = kind
        zones.set_kind(self.shop, self._name, kind)

    def release(self, start: Square, at: Square) -> None:
        if self.mode == "cut":
            zones.erase(self.shop, block(start, at))
        elif self.mode == "add" and self.chosen:
            zones.draw(self.shop, block(start, at), self.kind, self._name)
        elif start != at:
            self._name = zones.draw(self.shop, block(start, at), self.kind)
        else:
            self._name = zone.name if (zone := zones.zone_at(self.shop, at)) else ""

    def right_click(self, at: Square) -> None:
        if zone := zones.zone_at(self.shop, at):
            zones.erase(self.shop, zone.squares)

    def key(self, event: pygame.Event, at: Square | None) -> bool:
        if event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and self.chosen:
            zones.erase(self.shop, self.chosen.squares)
        return False

    def overlay(self, gui: Gui, at: Square | None) -> None:
        if zone := self.chosen:
            self.shade(gui, list(zone.squares), theme.ZONE[zone.kind], 70)
        self.shade_drag(gui, at, theme.BAD if self.mode == "cut" else theme.ZONE[self.kind])
