"""Every key of the battle screen, by the name of what it does."""

import pygame

from game.content.language import msg, tr

# By action: what it does, and its keys. An action named "order_…" begins the order with that verb.
KEYS: dict[str, tuple[str, tuple[int, ...]]] = {
    "confirm": (msg("Press the big button"), (pygame.K_RETURN, pygame.K_KP_ENTER)),
    "back": (msg("Cancel, or open the menu"), (pygame.K_ESCAPE,)),
    "skip": (msg("Skip the animation"), (pygame.K_SPACE,)),
    "next_unit": (msg("Select the next unit"), (pygame.K_TAB,)),
    "undo": (msg("Undo"), (pygame.K_BACKSPACE,)),
    "hint": (msg("Hint"), (pygame.K_h,)),
    "save": (msg("Save"), (pygame.K_F2,)),
    "load": (msg("Load"), (pygame.K_F3,)),
    "referee": (msg("Referee a table battle"), (pygame.K_F4,)),
    "rewatch": (msg("Rewatch since your last orders"), (pygame.K_a,)),
    "step_back": (msg("Replay: step back"), (pygame.K_COMMA,)),
    "step_on": (msg("Replay: step on"), (pygame.K_PERIOD,)),
    "pan_left": (msg("Pan left"), (pygame.K_LEFT,)),
    "pan_right": (msg("Pan right"), (pygame.K_RIGHT,)),
    "pan_up": (msg("Pan up"), (pygame.K_UP,)),
    "pan_down": (msg("Pan down"), (pygame.K_DOWN,)),
    "zoom_in": (msg("Zoom in"), (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS)),
    "zoom_out": (msg("Zoom out"), (pygame.K_MINUS, pygame.K_KP_MINUS)),
    "fit": (msg("Fit the map to the window"), (pygame.K_HOME,)),
    "smoke_squares": (msg("Show smoke’s squares"), (pygame.K_s,)),
    "zones": (msg("Show zones and objectives"), (pygame.K_z,)),
    "sight": (msg("Hold to see what can be seen"), (pygame.K_v,)),
    "ruler": (msg("Ruler"), (pygame.K_r,)),
    "threat": (msg("Show where enemies can shoot"), (pygame.K_t,)),
    "forecast": (msg("Smoke forecast"), (pygame.K_f,)),
    "cursor_left": (msg("Cursor left"), (pygame.K_j, pygame.K_KP_4)),
    "cursor_right": (msg("Cursor right"), (pygame.K_l, pygame.K_KP_6)),
    "cursor_up": (msg("Cursor up"), (pygame.K_i, pygame.K_KP_8)),
    "cursor_down": (msg("Cursor down"), (pygame.K_k, pygame.K_KP_2)),
    "cursor_click": (msg("Click at the cursor"), (pygame.K_o, pygame.K_KP_5)),
    "waypoint": (msg("Add a waypoint"), (pygame.K_w,)),
    "previous_group": (msg("Previous group of orders"), (pygame.K_q,)),
    "next_group": (msg("Next group of orders"), (pygame.K_e,)),
    **{f"entry_{n}": (msg("Choose from the menu"), (pygame.K_0 + n,)) for n in range(1, 10)},
    "order_complex": (msg("Complex turn"), (pygame.K_c,)),
    "order_grenade": (msg("Grenade"), (pygame.K_g,)),
    "order_burst": (msg("Burst"), (pygame.K_b,)),
    "order_charge": (msg("Charge"), (pygame.K_x,)),
    "order_ready": (msg("Ready"), (pygame.K_y,)),
    "order_prone": (msg("Drop prone"), (pygame.K_p,)),
    "order_stand": (msg("Stand up"), (pygame.K_u,)),
    "order_reload": (msg("Reload"), (pygame.K_n,)),
}
_WITH_CONTROL = {pygame.K_z: "undo", pygame.K_s: "save", pygame.K_o: "load"}
_NAMES = {pygame.K_RETURN: msg("Enter"), pygame.K_ESCAPE: msg("Esc")}


def action_of(key: int) -> str | None:
    return next((action for action, (_, keys) in KEYS.items() if key in keys), None)


def pressed(event: pygame.Event) -> str | None:
    """The action whose key has just gone down."""
    if event.type != pygame.KEYDOWN:
        return None
    chord = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and event.key in _WITH_CONTROL
    return _WITH_CONTROL[event.key] if chord else action_of(event.key)


def key_name(action: str) -> str:
    """Its first key, as it is printed on the keyboard; empty if it has none."""
    keys = KEYS[action][1] if action in KEYS else ()
    if not keys:
        return ""
    return tr(_NAMES[keys[0]]) if keys[0] in _NAMES else pygame.key.name(keys[0]).capitalize()


def with_key(text: str, action: str) -> str:
    return f"{text} ({name})" if (name := key_name(action)) else text


def held(*actions: str) -> list[bool]:
    down = pygame.key.get_pressed()
    return [any(down[key] for key in KEYS[action][1]) for action in actions]
