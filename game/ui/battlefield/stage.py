"""The battlefield as one viewer is being shown it."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface, Vector2

from game.content.tiled.art import Art
from game.rules.board.squares import Square
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import Outlook
from game.ui.battlefield import labels, pieces
from game.ui.battlefield.camera import Camera
from game.ui.battlefield.dice import Throw
from game.ui.battlefield.effects import Effect
from game.ui.battlefield.fire import draw_fires, draw_flames
from game.ui.battlefield.fog import Fog
from game.ui.battlefield.framing import Framing
from game.ui.battlefield.ground import Ground
from game.ui.battlefield.minefields import draw_minefields
from game.ui.battlefield.pieces import Pose
from game.ui.battlefield.pinning import draw_pinned
from game.ui.battlefield.shading import shade
from game.ui.battlefield.smoke import SmokeLayer
from game.ui.battlefield.sprite_cache import SpriteCache
from game.ui.presenters.cargo import riders
from game.ui.widgets import motion, paint, theme

_STEPS_AT_A_CUT = 200


class Stage:
    def __init__(self, art: Art, shown: Outlook, fog: bool = False) -> None:
        board = shown.field.board
        self.camera = Camera(board.width, board.height)
        self.framing = Framing(self.camera)
        self.shown = shown
        self.fog = fog
        self.gradual = False  # it is drawn while `busy`, so costly pictures may be spread over frames
        self.hurried = False  # the last frame left all that could wait to the next
        self.zones = True
        self.zone_names = True
        self.smoke_squares = False
        self.smoke = SmokeLayer()
        self.moving: dict[str, tuple[Unit, Pose]] = {}
        self.craters: dict[Square, int] = {}  # and how wide
        self._ground = Ground(art, board)
        self._unseen = Fog()
        self._sprites, self._names = SpriteCache(), labels.ZoneNames()
        self._effects: list[tuple[float, Effect]] = []
        self._clock = 0.0
        self._frames, self._drawn = 0, (shown, 0)  # and at what zoom
        self.cut_to(shown)

    def cut_to(self, shown: Outlook) -> None:
        """Show another moment or another side's eyes, with nothing left over from the last."""
        self.shown, self.moving, self._effects = shown, {}, []
        self.framing.cut()
        self.pale = self._ground.pale
        self.smoke = SmokeLayer(self.pale is not None)
        self.smoke.follow(shown.field, 0)
        self._unseen.forget()
        self._ask_for_fog()
        self._unseen.work(_STEPS_AT_A_CUT)
        self._ground.forget_fog()

    def show(self, shown: Outlook, smoke_seconds: float = 0.0) -> None:
        self.shown = shown
        self.smoke.follow(shown.field, smoke_seconds)

    def play(self, *effects: Effect) -> None:
        self._effects += [(self._clock + effect.delay, effect) for effect in effects]

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        self.smoke.advance(seconds)
        self.framing.advance(seconds)
        self._effects = [
            (start, effect) for start, effect in self._effects if self._clock < start + effect.seconds
        ]
        self._ask_for_fog()
        if not self._rushed:
            self._unseen.work()

    @property
    def _rushed(self) -> bool:
        """A new zoom or a new moment is work enough for one frame."""
        return self.gradual and (self._drawn[0] is not self.shown or self._drawn[1] != self.camera.size)

    def _shares(self) -> tuple[float, float, float]:
        """Of this frame's spare time: for the miniatures, the ground and the smoke, which take turns."""
        self.hurried, behind = self._rushed, self._sprites.busy or self._ground.busy
        self._frames, self._drawn = self._frames + 1, (self.shown, self.camera.size)
        if not self.gradual:
            return math.inf, math.inf, math.inf
        if self.hurried:
            return 0, 0, 0
        if not behind:
            return 1, 1, 1
        return (0, 0, 1) if self._frames % 3 == 0 else (1, 0, 0) if self._sprites.busy else (0, 1, 0)

    @property
    def busy(self) -> bool:
        working = self._unseen.busy or self._ground.busy or self._sprites.busy or self.framing.busy
        return bool(self._effects) or self.hurried or working or not self.smoke.settled

    @property
    def dice(self) -> list[Rect]:
        """The pixels on which dice lie."""
        return [effect.place(self.camera) for _, effect in self._effects if isinstance(effect, Throw)]

    @property
    def billowing(self) -> bool:
        smoking = bool(self.smoke) or any(vehicle.engine_smoke for vehicle in self.shown.field.vehicles)
        return smoking and not motion.reduced()

    @property
    def unseen(self) -> frozenset[Square]:
        """Empty on a map so large that its fog is worked out only on screen."""
        return self._unseen.found if self._unseen.whole else frozenset()

    def _ask_for_fog(self) -> None:
        if self.fog:
            self._unseen.follow(self.shown, self.camera.in_view())

    def draw(
        self,
        screen: Surface,
        under: Callable[[], None] | None = None,
        known: Outlook | None = None,
        label_size: int = 11,
    ) -> None:
        """`under` draws on the ground. Enemies that `known` has not spotted are faint, and its marks show."""
        camera, field, known = self.camera, self.shown.field, known or self.shown
        before = screen.get_clip()
        screen.set_clip(camera.port.clip(before))
        sprites, ground, smoke = self._shares()
        self._sprites.begin(sprites)
        self._ground.follow(field)
        self._ground.draw(screen, camera, self._unseen.found, self.zones, ground)
        self._draw_scars(screen)
        self.smoke.draw(screen, camera, 0.45 if self.smoke_squares else 1.0, smoke)
        draw_minefields(screen, camera, field.mines, label_size)
        if self.smoke_squares:
            shade(
                screen,
                camera,
                frozenset().union(*(cloud.squares for cloud in field.clouds)),
                theme.WHITE,
                70,
                True,
            )
        draw_pinned(screen, camera, field, label_size)
        if self.zones:
            labels.draw_exits(screen, camera, field, label_size)
        if under:
            under()
        draw_fires(screen, camera, field, self._clock)
        if self.zones and self.zone_names:
            self._names.draw(screen, camera, field, known.knowledge, label_size, self.shown)
        oldest = field.turn - field.tables.smoke.mark_turns
        for id, mark in known.knowledge.marks.items():
            placed = id in field.units and field.units[id].at == mark.unit.at
            if id not in self.moving and not placed and not (mark.cold and mark.turn < oldest):
                pieces.draw_mark(screen, camera, mark.unit, mark.turn >= oldest)
        self._draw_units(screen, known)
        for start, effect in self._effects:
            if start <= self._clock:
                effect.draw(screen, camera, (self._clock - start) / effect.seconds)
        self.framing.enlarge(screen)
        screen.set_clip(before)

    def _draw_scars(self, screen: Surface) -> None:
        camera, board = self.camera, self.shown.field.board
        for (x, y), width in self.craters.items():
            paint.stamp(
                screen,
                paint.sprite("effects/crater", width * camera.size * 2 // 3),
                camera.pixel((x, y)),
                0.8,
            )
        for x, y in self.shown.field.open_doors:
            upright = not board.walkable((x, y - 1)) or not board.walkable((x, y + 1))
            paint.stamp(
                screen, paint.sprite("effects/door-open", camera.size, 90 * upright), camera.pixel((x, y))
            )

    def _draw_units(self, screen: Surface, known: Outlook) -> None:
        camera = self.camera
        posed = {unit.id: (unit, pieces.pose_of(unit)) for unit in self.shown.field.on_table} | self.moving
        near = camera.port.inflate(camera.size * 10, camera.size * 10)
        on_screen = [
            (unit, pose) for unit, pose in posed.values() if near.collidepoint(camera.pixel(pose.at))
        ]
        on_screen.sort(
            key=lambda pair: (isinstance(pair[0], Figure), pair[0].standing, pair[0].id in self.moving)
        )
        for unit, pose in on_screen:
            if isinstance(unit, Figure) and (hold := unit.effect("grappling")) and hold.other in posed:
                pieces.draw_hold(screen, camera, pose.at, posed[hold.other][1].at)
            elif isinstance(unit, Vehicle) and unit.hitched in posed:
                pieces.draw_hitch(screen, camera, pose.at, posed[unit.hitched][1].at)
        for unit, pose in on_screen:
            faint = not known.sees(unit.id) and unit.id not in self.moving
            if faint or unit.id in self.moving:
                pieces.draw_piece(screen, camera, unit, pose, 0.5 if faint else 1.0)
            else:
                self._sprites.draw(
                    screen,
                    camera,
                    unit,
                    "piece",
                    partial(pieces.draw_piece, unit=unit, pose=pose),
                    2.6 if isinstance(unit, Figure) else 2.4 * unit.card.length,
                )
            if isinstance(unit, Vehicle) and (unit.engine_smoke or unit.burning):
                back = (
                    0 if unit.burning else unit.card.length // 2 * (1 if unit.card.engine == "rear" else -1)
                )
                self.smoke.draw_column(screen, camera, pose.at + Vector2(0, back).rotate(pose.angle))
            if isinstance(unit, Vehicle) and unit.burning:
                draw_flames(screen, camera, pose.at, 2.8, self._clock)
        pieces.draw_dropped(screen, camera, self.shown.field)
        for unit, pose in on_screen:
            tags = partial(pieces.draw_tags, field=self.shown.field, unit=unit, pose=pose)
            if unit.id in self.moving:
                tags(screen, camera)
            else:
                self._sprites.draw(screen, camera, unit, "tags", tags, 3)
            if isinstance(unit, Vehicle) and unit.card.seats and (aboard := riders(self.shown, unit)):
                pieces.draw_passengers(screen, camera, unit, pose, len(aboard))
            if self.zones:
                labels.draw_prize(screen, camera, self.shown.field.setup, unit, pose.at)
