"""The bar over the table: its title, and what can be done with the whole scenario."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pygame import Rect

from game.content.editing.packing import scenario_pack
from game.content.language import tr
from game.content.scenarios import LoadedScenario
from game.modes.pages import printable_page
from game.rules.core.field import SIDES
from game.ui.battlefield.pictures import ground_picture
from game.ui.screens.common.exports import export
from game.ui.screens.editor.tab import Desk
from game.ui.widgets import theme
from game.ui.widgets.form import Option
from game.ui.widgets.gui import Gui, Row, columns


@dataclass(frozen=True)
class TopBar:
    desk: Desk
    put_down: Callable[[], None]
    leave: Callable[[], None]
    retitle: Callable[[], None]
    save: Callable[..., bool]
    play: Callable[[], None]
    lab: Callable[[LoadedScenario], None]

    def _use(self, use: Callable[[LoadedScenario], None]) -> None:
        self.put_down()
        if loaded := self.desk.editor.review.loaded:
            use(loaded)

    def _print(self, loaded: LoadedScenario) -> None:
        names, ground = self.desk.editor.review.side_names, ground_picture(loaded.map)
        pages = [
            (tr("The referee’s sheet"), SIDES),
            *((tr("Handout for {side}", side=names[s]), (s,)) for s in SIDES),
        ]

        def write(page: tuple[str, tuple[int, ...]]) -> None:
            html = printable_page(loaded.scenario, ground, page[1], loaded.map.art.is_picture)
            export(self.desk.app, f"{self.desk.editor.title} {page[0]}", ".html", html)

        self.desk.focus.pick(tr("Print"), [Option(page[0], page) for page in pages], write)

    def _share(self, loaded: LoadedScenario) -> None:
        export(
            self.desk.app,
            self.desk.editor.title,
            ".zip",
            scenario_pack(self.desk.editor.draft, self.desk.editor.title),
        )

    def _test(self, loaded: LoadedScenario) -> None:
        """The lab's report gives commands, which need the file."""
        editor = self.desk.editor
        saved = editor.path if editor.path != editor.draft.map.original.path and not editor.unsaved else None
        self.lab(replace(loaded, path=saved or Path()))

    def draw(self, gui: Gui, rect: Rect) -> None:
        editor = self.desk.editor
        gui.panel(rect, theme.BACK)
        gui.button(tr("Menu"), Rect(12, 8, 70, 30), self.leave)
        ready = editor.review.loaded is not None
        why = (
            tr("Play it as it stands. F5 brings you back.")
            if ready
            else tr("Mend the problems below before you play.")
        )
        gui.button(
            tr("Play (F5)"),
            Rect(rect.right - 122, 8, 110, 30),
            self.play if ready else None,
            why,
            primary=True,
        )
        actions: list[tuple[str, Callable[[], object] | None, str]] = [
            (tr("Undo"), editor.undo if editor.can_undo else None, "Ctrl+Z"),
            (tr("Redo"), editor.redo if editor.can_redo else None, "Ctrl+Y"),
            (tr("Save"), self.save, "Ctrl+S"),
            (
                tr("Save a copy"),
                partial(self.save, True),
                tr("Into a new folder that holds all that it needs."),
            ),
            (
                tr("Print"),
                partial(self._use, self._print) if ready else None,
                tr("Pages for a real table: the referee’s sheet, or a side’s handout.") if ready else why,
            ),
            (
                tr("Share"),
                partial(self._use, self._share) if ready else None,
                tr("One file with all that it needs, to send to anyone.") if ready else why,
            ),
            (
                tr("Balance lab"),
                partial(self._use, self._test) if ready else None,
                tr("Play it many times, to see whether it is fair.") if ready else why,
            ),
        ]
        row = Rect(0, 8, 100 * len(actions), 30).move_to(right=rect.right - 134)
        for (label, click, tip), cell in zip(actions, columns(row, len(actions)), strict=True):
            gui.button(label, cell, click, tip)
        wide = gui.text(Row(editor.title, size=17, bold=True), (96, rect.centery), "midleft", row.left - 220)
        gui.hot(
            "Rename",
            Rect(96, 8, wide, 30),
            self.retitle,
            [Row(tr("Give it a title, which also names its folder."))].copy,
        )
        if editor.unsaved:
            gui.text(Row(tr("not saved"), theme.WARN, 12), (108 + wide, rect.centery + 1), "midleft")
