from core_kit import refused
from gm_layer_kit import evening


def rows(table, who, title):
    sections = table.session.sheet(who, seat="table").sections
    return {it.label: it.value for part in sections if part.title == title for it in part.rows}


def test_things_stack_in_the_stash_and_pass_through_a_characters_hands(table):
    seat = table.seat_of(table.hero)
    table.do("end", "stock Gold ring 2", "stock gold RING", "stock Rope ground")
    assert rows(table, "party", "Stash") == {"Gold ring": 3}
    table.do("HERO unstash gold 2", "HERO pick up rope", 'HERO put down "Gold ring"', seat=seat)
    assert rows(table, "party", "Stash") == {"Gold ring": 1}
    assert rows(table, "party", "On the ground") == {"Gold ring": 1}
    with refused(table.session, "The stash has only 1 Gold ring"):
        table.do("HERO unstash gold 2", seat=seat)


def test_in_a_fight_things_are_handled_on_ones_own_turn():
    table = evening("tavern")
    table.do("stock Stool ground")
    with refused(table.session, "It is Ada's turn"):
        table.do("Bo pick up stool")
    table.do("Ada pick up stool")
    assert rows(table, "Ada", "Carrying") == {"Stool": 1}
    assert table.fight.waiting[0] == "Ada"
