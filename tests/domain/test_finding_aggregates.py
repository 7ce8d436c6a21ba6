import msgspec

from radlog.domain.aggregates import Character
from radlog.domain.game import Game, roster


class Voyage(Game):
    crew = roster(Character)


def voyage():
    return Voyage(named={name: Character(name=name) for name in ("Ada", "Bo", "Cy")})


def test_several_are_found_in_the_order_of_their_names():
    assert [it.name for it in voyage().those(["Cy", "Ada"], Character)] == ["Cy", "Ada"]


def test_the_roster_of_a_copy_leads_to_the_copys_own_characters():
    game = voyage()
    twin = game.copy()
    twin.crew["Bo"].down = True
    assert (game.the("Bo", Character).down, twin.the("Bo", Character).down) == (False, True)


def test_a_roster_is_no_part_of_the_stored_state():
    assert "crew" not in msgspec.to_builtins(voyage())
