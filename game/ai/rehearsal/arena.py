"""A4 in small: shots, then moves, then blows and held shots. A unit attacks if it can, or goes on its way."""

from collections.abc import Mapping, Sequence

import numpy as np

from game.ai.rehearsal.openings import Opening
from game.ai.rehearsal.playout import Playout
from game.ai.rehearsal.stage import Stage
from game.rules.arena.attack import melee_weapon, weapon_damage
from game.rules.arena.shooting import shooting_step
from game.rules.board.sweep import Array
from game.rules.cards.cards import RANGED, SHIELDS
from game.rules.core.field import Field
from game.rules.core.units import Figure, Unit, Vehicle

_WORTH_STOPPING = 0.16  # the least attack that one on its way stops for
_SPOTTED = 0.65  # the chance that a friend sees what it cannot
_DEFENDED = 0.7  # A5: of an attack
_LINGERS = 0.25  # the chance that one with time in hand lets a turn go by
_ON_THE_MOVE = 0.4  # the chance that a vehicle fires as it goes
_NAMED = 100.0  # enough to put the target that an order names before any other

Openings = Mapping[int, tuple[Sequence[Opening], Array]]  # by unit: its options, and which each battle tries


class Script:
    def __init__(self, stage: Stage) -> None:
        self.stage, count, field = stage, len(stage.squares), stage.field
        units, self._count = range(len(stage.units)), count
        # A blow needs a target in its zone, that somebody sees.
        self._together = (
            (stage.zone[:, None] == stage.zone) * np.maximum(stage.visible, np.float32(_SPOTTED))
        ).ravel()
        self._shots = [stage.shots(unit) for unit in units]
        self._blows = [stage.blows(unit) for unit in units]
        self.clear = [stage.clearness(turn) for turn in range(3)]
        self._offsets = [(np.arange(len(foes)) * count * count)[:, None] for foes in stage.foes]
        self._quick = [_shoots_early(unit) for unit in stage.units]
        self._wounds = np.array([_wounds(field, unit) for unit in stage.units], np.float32)
        self._bites = [_damages(field, unit) for unit in stage.units]
        self._shields = np.array(
            [isinstance(unit, Figure) and bool(unit.held(SHIELDS)) for unit in stage.units]
        )
        far, self._onward = stage.atlas.graph
        self._hops = np.zeros(far.shape)
        zone = np.tile(np.arange(len(far)), (len(far), 1))
        for _ in far:
            step = np.take_along_axis(self._onward, zone, axis=1)
            self._hops, zone = self._hops + (step != zone), step
        self._far = far
        self._haunts = [self._best_lairs(unit) for unit in units]

    def _best_lairs(self, unit: int) -> Array:
        """By zone: where it would stand, against enemies that are where they are or a zone nearer."""
        stage, value = self.stage, np.zeros(self._count, np.float32)
        mine = stage.zone[stage.places[stage.units[unit].at]]
        for number, foe in enumerate(stage.foes[unit].tolist()):
            at = stage.places[stage.units[foe].at]
            spots = [at, *stage.lairs[self._onward[mine, stage.zone[at]]][:2]]
            back = self._shots[foe][np.searchsorted(stage.foes[foe], unit)]
            given = self._shots[unit][number][:, spots] * stage.worth[foe]
            value += ((1.3 * given - back[spots].T * stage.worth[unit]) * stage.visible[:, spots]).sum(axis=1)
        found: Array = stage.lairs[np.arange(len(stage.lairs)), value[stage.lairs].argmax(axis=1)]
        return found

    def play(self, game: Playout, initiative: Sequence[Sequence[int]], openings: Openings) -> None:
        """`initiative` has the order of the units for each round. Those with no opening go by the script."""
        game.life += (self._shields / self._wounds)[:, None]
        for order in initiative[: game.last - game.now + 1]:
            game.begin_turn()
            acting = [unit for unit in order if self.stage.acts[unit]]
            self._round(game, acting, openings if game.turn == game.now else {})
            game.end_turn()

    def _round(self, game: Playout, order: Sequence[int], openings: Openings) -> None:
        stage = self.stage
        late, named, defends = np.zeros(game.here.shape, bool), {}, None
        ends, blades = game.place.copy(), {}
        if openings:
            defends = np.zeros(game.here.shape, bool)
            for unit, (each, tried) in openings.items():
                defends[unit] = np.array([o.defends for o in each])[tried]
                late[unit] = np.array([o.late for o in each])[tried]
                ends[unit] = np.array([o.place for o in each])[tried]
                blades[unit] = np.array([o.melee for o in each])[tried]
                named[unit] = np.array([o.target for o in each])[tried]
        for unit in order:
            if not game.here[unit].any():
                continue
            target, share, melee, worth = self._aim(game, unit, named.get(unit), blades.get(unit))
            if unit in openings:
                each, tried = openings[unit]
                early = np.array([o.early for o in each])[tried]
                for number, opening in enumerate(each):
                    for other, part in opening.shares:
                        self._strike(game, other, np.float32(part) * (game.here[unit] & (tried == number)), 1)
            else:
                moves = self._moves(game, unit, worth, ends)
                early = ~moves & ~melee & (worth > 0.05) & self._quick[unit]
                late[unit] = ~early & ~moves
                if isinstance(stage.units[unit], Vehicle):
                    late[unit] |= game.rng.random(game.battles) < _ON_THE_MOVE
            if (early := early & game.here[unit]).any():
                self._attack(game, unit, target, share * early, None, defends)
        moved = ends != game.place
        game.place = ends
        for unit in order:
            game.show(unit, moved[unit])
        for unit in order:
            if (acts := late[unit] & game.here[unit]).any():
                target, share, melee, _ = self._aim(game, unit, named.get(unit), blades.get(unit))
                self._attack(game, unit, target, share * acts, melee & acts, defends)

    def _aim(
        self, game: Playout, unit: int, named: Array | None, blade: Array | None
    ) -> tuple[Array, Array, Array, Array]:
        """Its best target, the share that it should take, whether by a blow, and the worth of that."""
        foes = self.stage.foes[unit]
        pairs = game.place[foes] + game.place[unit] * self._count
        at = pairs + self._offsets[unit]
        shots = self._shots[unit].take(at) * self.clear[min(game.turn - game.now, 2)].take(pairs)
        blows = self._blows[unit].take(game.place[foes] + self._offsets[unit] // self._count)
        blows *= self._together.take(pairs)
        if blade is not None:
            shots, blows = shots * ~blade, blows * blade
        shares = np.maximum(shots, blows)
        worths = shares * game.appeal[foes]
        best = (worths if named is None else worths * (1 + _NAMED * (foes[:, None] == named))).argmax(axis=0)
        picked = best * game.battles + np.arange(game.battles)
        share, worth = shares.take(picked), worths.take(picked)
        return foes[best], share * (worth > 0), share > 1.15 * shots.take(picked), worth

    def _moves(self, game: Playout, unit: int, worth: Array, ends: Array) -> Array:
        """In which battles it goes on its way. It notes where to."""
        stage, (goal, due), role = self.stage, game.goal(unit), game.roles[unit]
        if not stage.pace[unit]:
            return np.zeros(game.battles, bool)
        zone, luck = stage.zone[game.place[unit]], game.rng.random(game.battles, np.float32)
        way = goal * len(self._far) + zone
        step, leaving = self._onward.take(way), role.aim.kind == "exit" and game.turn >= role.leaves
        hurried = self._hops.take(way) + leaving > due
        free = (worth < _WORTH_STOPPING) | (role.manner == "rush")
        moves: Array = game.here[unit] & (hurried | free & (luck > _LINGERS))
        if leaving:
            game.leave(unit, moves & (step == zone))
        # With nothing to shoot at where it is meant to be, it looks for a better place there.
        moves &= (step != zone) | (worth == 0) & (luck > 0.6) & (game.place[unit] != self._haunts[unit][zone])
        arrives = moves
        if isinstance(stage.units[unit], Vehicle):
            arrives = moves & ((1 - luck) * self._far[step, zone] < stage.pace[unit])
        ends[unit] = np.where(arrives, self._haunts[unit][step], game.place[unit])
        return moves

    def _attack(
        self,
        game: Playout,
        unit: int,
        target: Array,
        share: Array,
        melee: Array | None,
        defends: Array | None,
    ) -> None:
        gun, blade = self._bites[unit]
        battles = np.arange(game.battles)
        braced = None if defends is None else defends[target, battles]
        if braced is not None:
            share = np.where(braced, np.float32(_DEFENDED) * share, share)
        game.show(unit, share > 0)
        hit = self._strike(game, target, share, gun if melee is None else np.where(melee, blade, gun))
        if melee is not None:
            game.place[unit] = np.where(melee & (share > 0), game.place[target, battles], game.place[unit])
            if braced is not None and (answered := hit & melee & braced).any():
                for other in np.unique(target[answered]).tolist():
                    number = np.searchsorted(self.stage.foes[other], unit)
                    blow = self._blows[other][number][game.place[unit]]
                    self._strike(game, unit, blow * (answered & (target == other)), self._bites[other][1])

    def _strike(self, game: Playout, target: Array | int, share: Array, damage: Array | int) -> Array:
        """Whole hits, as many on average as come to that share. Says where there was one."""
        bite = np.minimum(damage / self._wounds[target], 1).astype(np.float32)
        hits = np.floor(share / bite + game.rng.random(game.battles, np.float32))
        game.hurt(target, hits * bite, share)
        landed: Array = hits > 0
        return landed


def _shoots_early(unit: Unit) -> bool:
    return isinstance(unit, Figure) and any(shooting_step(gun) == 2 for gun in unit.held(RANGED))


def _wounds(field: Field, unit: Unit) -> int:
    """The hits of 1 damage that it takes to put it out."""
    if isinstance(unit, Figure):
        return field.ruleset.wounds(field.tables, unit.card)
    return unit.card.crew if unit.card.towed else 1


def _damages(field: Field, unit: Unit) -> tuple[int, int]:
    """Of a shot, and of a blow."""
    if not isinstance(unit, Figure):
        return 1, 1
    shot = max((weapon_damage(field, gun) for gun in unit.held(RANGED)), default=1)
    return max(shot, 1), max(weapon_damage(field, melee_weapon(field, unit)), 1)
