"""B11: asking a player for a reaction."""

from collections.abc import Callable, Sequence
from functools import partial

from game.control.wording.orders import order_text, short_name
from game.rules.arena.shooting import HeldShotReaction
from game.rules.arena.wounds import ShieldReaction
from game.rules.core.choices import options
from game.rules.core.field import Field
from game.rules.core.orders import Order
from game.ui.battle import tips
from game.ui.battle.planner import Planner
from game.ui.battle.prompt import Button

KINDS = {"shield": "Spend a shield", "escape": "Escape when cornered", "held_shot": "Take a held shot"}
_MOST_BUTTONS = 2  # with more targets than this, they are clicked on the map


def reaction_label(field: Field, order: Order) -> str:
    text = order_text(field, order)
    return f"Spend {text.lower()}" if order.verb == "shield" else text


def reaction_prompt(
    planner: Planner,
    answer: Callable[[Sequence[Order]], None],
    wait_for_change: Callable[[], None],
    wait_for_last_step: Callable[[], None],
) -> tuple[str, list[Button]]:
    decision, field = planner.decision, planner.view.field
    name = short_name(field, planner.selected)
    draft = Order(planner.selected, planner.verbs[0])
    choices = options(planner.view, draft)
    assert choices
    orders = [
        draft.choose(choices.field, c)
        for c in choices.candidates
        if isinstance(c, str) and choices.accepts(c)
    ]
    buttons: list[Button] = [
        (
            reaction_label(field, order),
            partial(answer, [order]),
            partial(lambda order: tips.preview_rows(planner.view, planner.preview_of(order)), order),
        )
        for order in (orders if len(orders) <= _MOST_BUTTONS else ())
    ]
    decline = partial(answer, ())
    if isinstance(decision, ShieldReaction):
        return f"{name} is hit for {decision.damage}.", [*buttons, ("Take the hit", decline, None)]
    if not isinstance(decision, HeldShotReaction):
        return f"{name} is cornered.", [*buttons, ("Keep its order", decline, None)]
    question = f"{name} may shoot before step {decision.step}{'.' if buttons else ': click a target.'}"
    if decision.step == 8:
        return question, [*buttons, ("Let it go", decline, None)]
    later: Button = (
        "Hold to step 8",
        wait_for_last_step,
        "Do not ask again until just before focused actions.",
    )
    patient: Button = (
        "Wait for a change",
        wait_for_change,
        "Everybody keeps holding until an enemy moves, appears or acts, or until step 8.",
    )
    return question, [*buttons, ("Keep holding", decline, "Ask again before the next step."), patient, later]
