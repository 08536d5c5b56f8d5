"""The alley fight that the Grid rules' source tells, with its dice forced."""

from game.content.cards import builtin_cards
from game.rules.core.events import Attacked, Opposed
from game.rules.grid.events import Endured, Hurt
from tests.tabletop import GridTable, blue, keep, red

CARDS = builtin_cards().cards


def test_g3_g6_g8_g10_g14_the_alley_fight():
    units = (
        blue("marco", CARDS["fighter"], (8, 4)),
        red("first", CARDS["thug"], (2, 4)),
        red("second", CARDS["thug"], (12, 4)),
    )
    table = GridTable(*units, sides=({"surprised": True}, {}), dice=keep(3))

    # The surprise turn. The first thug steps into reach, and pays for it.
    table.do("move", (7, 4)).do("attack", "first", dice=(*keep(5), 1))
    assert (table.event(Attacked).roll.total, table.event(Attacked).roll.against, table["first"].wounds) == (
        16,
        15,
        14,
    )
    roll = table.do("attack", "marco", dice=keep(3)).event(Attacked).roll
    assert (roll.total, roll.success) == (13, False)

    # The second comes from behind, and the jacket takes half of his punch.
    table.do("move", (9, 4)).do("attack", "marco", "unarmed", dice=(*keep(6), 4))
    assert (table.event(Attacked).roll.total, table.event(Hurt).damage) == (18, 1)

    # The fighter passes, then wins the initiative with 26 and so keeps the middle die in a complex turn.
    table.answer(dice=keep(9, 5, 4), rigged=False)
    assert (table.actor, table.field.activation.initiative) == ("marco", 26)
    table.do("complex").do("draw", item="knife").do("attack", "second", dice=(7, 7, 7, 6, 6, 6, 1, 1))
    assert (table.event(Hurt).damage, table["second"].status) == (20, "dead")
    table.do("attack", "first", "unarmed", dice=(*keep(5), 4, *keep(7)))
    endured = table.event(Endured)
    assert (table.event(Hurt).damage, endured.state, endured.roll.total, endured.penalty) == (
        5,
        "light",
        11,
        0,
    )

    # The thug, with no skill at it, takes the knife all the same.
    table.answer().do("disarm", "marco", dice=(3, 8, 9, *keep(1), *keep(9, 5)), rigged=False)
    roll = table.event(Opposed).roll
    assert (roll.total, roll.against, table["marco"].hands) == (13, 12, ())
    assert [item.key for item in table["first"].hands] == ["club", "knife"]
