"""The referee, who may change the table at any decision, whatever the rules say."""

from game.rules.referee.act import Act, IllegalAct, intervene, objection
from game.rules.referee.conditions import AddSmoke, ClearSmoke, ForceDice, RunArtillery, SetWind
from game.rules.referee.pieces import AddUnit, MovePiece, RemoveUnit, SetStatus, SetWounds, statuses

__all__ = [
    "ACTS",
    "Act",
    "AddSmoke",
    "AddUnit",
    "ClearSmoke",
    "ForceDice",
    "IllegalAct",
    "MovePiece",
    "RemoveUnit",
    "RunArtillery",
    "SetStatus",
    "SetWind",
    "SetWounds",
    "intervene",
    "objection",
    "statuses",
]

ACTS: tuple[type[Act], ...] = (
    *(MovePiece, SetWounds, SetStatus, AddUnit, RemoveUnit),
    *(AddSmoke, ClearSmoke, SetWind, ForceDice, RunArtillery),
)
