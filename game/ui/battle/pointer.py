"""The mouse and the keys that move the camera. A press that does not drag is a click."""

import pygame
from pygame import Vector2

from game.ui.table.camera import Camera

_DRAG = 6  # pixels
_PAN_SPEED = 900  # pixels a second
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}
_ZOOM_KEYS = {
    pygame.K_PLUS: 1,
    pygame.K_EQUALS: 1,
    pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1,
    pygame.K_KP_MINUS: -1,
}


class MapPointer:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._held: Vector2 | None = None
        self.dragging = False

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> int | None:
        """Returns the button, if this event ends a click on the map."""
        camera = self._camera
        if event.type == pygame.MOUSEWHEEL:
            camera.zoom(event.y, pointer)
        elif event.type == pygame.KEYDOWN and event.key in _ZOOM_KEYS:
            camera.zoom(_ZOOM_KEYS[event.key], camera.port.center)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_HOME:
            camera.fit()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._held = Vector2(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._held is not None:
            if self.dragging or self._held.distance_to(event.pos) > _DRAG:
                camera.pan(event.pos - self._held)
                self._held, self.dragging = Vector2(event.pos), True
        elif event.type == pygame.MOUSEBUTTONUP and self._held is not None:
            clicked, self._held, self.dragging = not self.dragging, None, False
            return int(event.button) if clicked else None
        return None

    def pan_by_keys(self, seconds: float) -> bool:
        pressed = pygame.key.get_pressed()
        way = sum((Vector2(way) for key, way in _ARROWS.items() if pressed[key]), Vector2())
        if way:
            self._camera.pan(way * _PAN_SPEED * seconds)
        return bool(way)
