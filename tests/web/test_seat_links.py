from core_kit import fight

from radlog.session import Session, links


def test_each_seat_has_its_own_link_which_survives_a_restart(tmp_path):
    with fight(path=tmp_path / "g.radlog") as session:
        tokens = {seat: links.token_of(session, seat) for seat in ("gm", "table", "Ada", "Brick")}
    assert len(set(tokens.values())) == 4
    with Session.open(tmp_path / "g.radlog") as session:
        assert {links.seat_of(session, token): token for token in tokens.values()} == tokens
        assert links.token_of(session, "ada") == tokens["Ada"]
    assert [it.name for it in tmp_path.iterdir()] == ["g.radlog"]


def test_a_revoked_link_opens_no_seat_in_any_process(tmp_path):
    with fight(path=tmp_path / "g.radlog") as here, Session.open(tmp_path / "g.radlog") as there:
        old, other = links.token_of(here, "Ada"), links.token_of(here, "Brick")
        new = links.revoke(there, "Ada")
        seats = [links.seat_of(here, it) for it in (old, new, other, "", "é")]
    assert seats == [None, "Ada", "Brick", None, None]


def test_a_seed_does_not_give_the_links_away():
    assert links.token_of(fight(seed="1"), "gm") != links.token_of(fight(seed="1"), "gm")


def test_not_even_an_export_with_keys_holds_a_link(tmp_path):
    with fight(path=tmp_path / "g.radlog") as session:
        token = links.token_of(session, "Ada")
        session.export(tmp_path / "all.jsonl", with_keys=True)
    assert token not in (tmp_path / "all.jsonl").read_text()
