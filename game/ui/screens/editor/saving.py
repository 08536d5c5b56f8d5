"""Keeping the work on the table safe: the draft file, saving, and the questions that those raise."""

from collections.abc import Callable
from functools import partial

from game.content.errors import InputError
from game.content.language import tr
from game.modes.editor import recovery as safety
from game.ui.screens.editor.tab import Desk
from game.ui.widgets import notices
from game.ui.widgets.gui import Gui


class Saving:
    def __init__(self, desk: Desk, put_down: Callable[[], None]) -> None:
        """`put_down` ends whatever is being typed or dragged."""
        self._desk, self._editor, self._put_down = desk, desk.editor, put_down
        self.leaving: Callable[[], None] | None = None  # what is put off until the work is safe
        self._failure = ""

    @property
    def asking(self) -> bool:
        return any((self.leaving, self._failure, self._editor.clash))

    def dismiss(self) -> None:
        self.leaving, self._failure = None, ""

    def keep(self) -> None:
        """Write the draft file. A briefing is long work, so it is kept while it is still being typed."""
        entry = self._desk.focus.entry
        try:
            safety.keep(self._editor, self._editor.foresee(entry.finish) if entry and entry.prose else None)
        except InputError as error:
            self._desk.notice = tr("No draft can be kept, so save often. {reason}", reason=error)

    def save(self, as_new: bool = False) -> bool:
        self._put_down()
        try:
            self._desk.notice = tr("Saved as {path}", path=self._editor.save(as_new))
        except InputError as error:
            self._failure = "" if self._editor.clash else str(error)
            return False
        self.keep()
        return True

    def go(self, saving: bool = False) -> None:
        leaving, self.leaving = self.leaving, None
        if leaving and (not saving or self.save()):
            safety.forget(self._editor)
            self._desk.app.unsaved = None
            leaving()

    def draw(self, gui: Gui) -> None:
        if self._failure:
            text = tr("{reason}\nYour work is still here on the table.", reason=self._failure)
            notices.ask(
                gui,
                tr("It cannot be saved"),
                text,
                [
                    (tr("Go back"), partial(setattr, self, "_failure", "")),
                    (tr("Save a copy"), self._save_elsewhere),
                ],
            )
        elif clash := self._editor.clash:
            answers: list[notices.Answer] = [(tr("Keep mine"), partial(self._editor.settle, False))]
            if clash.theirs:
                answers.append((tr("Load the file"), partial(self._editor.settle, True)))
                text = tr("You have unsaved changes here too. If you load it, Undo brings yours back.")
            else:
                text = tr(
                    "It cannot be read now, and will reload when it is mended.\n{reason}", reason=clash.error
                )
            notices.ask(gui, tr("A file has changed on disk"), text, answers)
        elif self.leaving:
            notices.ask(
                gui,
                tr("Save before you leave?"),
                tr("{title} has unsaved changes.", title=self._editor.title),
                [
                    (tr("Save"), partial(self.go, True)),
                    (tr("Discard them"), self.go),
                    (tr("Stay"), partial(setattr, self, "leaving", None)),
                ],
            )

    def _save_elsewhere(self) -> None:
        self._failure = ""
        self.save(as_new=True)
