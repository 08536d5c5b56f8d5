"""Keeping a match in a save, and taking it up again."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from game.ai.players import PLAYERS, Player
from game.content.errors import InputError, refusal, unknown
from game.content.language import tr
from game.content.names import one_line
from game.content.saves import Heading, Save, SaveWriter, autosave_path, new_save_path, read_save
from game.content.tiled import GameMap
from game.control.export import record_data
from game.control.match import Match
from game.control.terms import HUMAN
from game.control.wording.log import describe
from game.rules.core.field import SIDES
from game.rules.core.state import Record


class Keeper:
    """Saves one match. States never change, so the writing can be left to a thread while play goes on."""

    def __init__(self, match: Match, game_map: GameMap, name: str, fog: bool = False) -> None:
        self.match = match
        self.map = game_map
        self.name = one_line(name.encode(errors="replace").decode())  # a file's stem need not be text
        self.fog = fog
        self.slot: Path | None = None  # where it is autosaved, if not in the usual place
        self._writer = SaveWriter()
        self._thread = ThreadPoolExecutor(1)
        self._autosaving: Future[None] | None = None
        self._autosaved_turn: int | None = None

    def save(self, path: Path | None = None, shown: int | None = None) -> Path:
        """With no path, a new file in the user's folder. Raises InputError, with the reason, if it cannot.

        `shown` is how many records have been shown, if not all.
        """
        target = path or new_save_path(f"{self.name} turn {max(self.match.state.field.turn, 1)}")
        self._begin(target, shown, make_folder=path is None).result()
        return target

    def autosave(self) -> Path:
        """Now, as on quitting. Raises InputError if it cannot."""
        path = self.slot or autosave_path()
        self._begin(path, None, make_folder=True).result()
        return path

    def autosave_if_due(self) -> InputError | None:
        """Call it every frame: it begins one autosave a turn, and never waits. It gives each failure once."""
        if self._autosaving and self._autosaving.done():
            finished, self._autosaving = self._autosaving, None
            try:
                finished.result()
            except InputError as error:
                return error
        if not self._autosaving and self.match.state.field.turn != self._autosaved_turn:
            self._autosaved_turn = self.match.state.field.turn
            self._autosaving = self._begin(self.slot or autosave_path(), None, make_folder=True)
        return None

    def _begin(self, path: Path, shown: int | None, make_folder: bool) -> Future[None]:
        match = self.match
        players = player_name(match.players[0]), player_name(match.players[1])
        heading = Heading(self.name, match.seed, players, match.forced, self.fog, match.table, shown)
        history = tuple(match.moves), tuple(match.records), tuple(match.checkpoints)
        save = Save(heading, match.scenario, self.map, *history)
        return self._thread.submit(self._writer.write, path, save, make_folder)


def player_name(player: Player | None) -> str:
    """A save never names code, so a player that is not built in is saved as a person."""
    return next((name for name, known in PLAYERS.items() if known is player), HUMAN)


@dataclass(frozen=True, repr=False)
class Resumed:
    match: Match
    map: GameMap
    name: str
    fog: bool
    shown: int  # how many of the match's records had been shown
    recorded: tuple[Record, ...]  # for replay: all that the file holds, even if play resumes earlier
    notice: str | None  # to tell the player, if it does

    def keeper(self) -> Keeper:
        return Keeper(self.match, self.map, self.name, self.fog)


def load(path: Path) -> Resumed:
    """Raises InputError, with the reason, for a file that cannot be used."""
    save = read_save(path)
    heading = save.heading
    for name in heading.players:
        if name != HUMAN and name not in PLAYERS:
            raise refusal(path, unknown("player", name, (HUMAN, *PLAYERS)))
    first, second = map(PLAYERS.get, heading.players)
    try:
        match = Match(save.scenario, (first, second), heading.seed, heading.table, heading.forced)
        whole = match.adopt(save.moves, save.records, save.checkpoints)
        _rehearse(match, save)
    except Exception as error:  # the engine trusts its state, so nonsense in one may raise anything
        cause = tr(
            "this save cannot be used: it holds a battle that cannot be ({type}: {error})",
            type=type(error).__name__,
            error=error,
        )
        raise refusal(path, cause) from error
    notice = None
    if not whole:
        notice = tr(
            "The rules have changed since this battle was saved, and now give other events."
            " Play resumes in turn {turn}, at the last decision that still matches.",
            turn=max(match.state.field.turn, 1),
        )
    shown = min(len(match.records), len(save.records) if heading.shown is None else heading.shown)
    return Resumed(match, save.map, heading.name, heading.fog, shown, tuple(save.records), notice)


def _rehearse(match: Match, save: Save) -> None:
    """Do now what the screen will do later, so that a fault is a refusal and not a crash."""
    for record in save.records:
        describe(record.turn, record.event, record.field)
        record_data(record)
    for side in SIDES:
        match.state.view(side)
