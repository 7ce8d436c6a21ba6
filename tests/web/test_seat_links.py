from core_kit import fight

from radlog.session import Session


def test_each_seat_has_its_own_link_which_survives_a_restart(tmp_path):
    with fight(path=tmp_path / "g.radlog") as session:
        tokens = {seat: session.links.token_of(seat) for seat in ("gm", "table", "Ada", "Brick")}
    assert len(set(tokens.values())) == 4
    with Session.open(tmp_path / "g.radlog") as session:
        assert {session.links.seat_of(token): token for token in tokens.values()} == tokens
        assert session.links.token_of("ada") == tokens["Ada"]
    assert [it.name for it in tmp_path.iterdir()] == ["g.radlog"]


def test_a_revoked_link_opens_no_seat_in_any_process(tmp_path):
    with fight(path=tmp_path / "g.radlog") as here, Session.open(tmp_path / "g.radlog") as there:
        old, other = here.links.token_of("Ada"), here.links.token_of("Brick")
        new = there.links.revoke("Ada")
        seats = [here.links.seat_of(it) for it in (old, new, other, "", "é")]
    assert seats == [None, "Ada", "Brick", None, None]


def test_a_seed_does_not_give_the_links_away():
    assert fight(seed="1").links.token_of("gm") != fight(seed="1").links.token_of("gm")


def test_not_even_an_export_with_keys_holds_a_link(tmp_path):
    with fight(path=tmp_path / "g.radlog") as session:
        token = session.links.token_of("Ada")
        session.export(tmp_path / "all.jsonl", with_keys=True)
    assert token not in (tmp_path / "all.jsonl").read_text()
