import json

from radlog.interfaces.cli import main


def test_brawl_gets_undo_replay_verify_audit_and_playtests(tmp_path, capsys):
    game = str(tmp_path / "bar.radlog")

    def radlog(*words):
        assert main(words) == 0
        return capsys.readouterr().out

    def data(*words):
        return json.loads(radlog(*words, "--json"))

    start = data("new", game, "--scenario", "tavern", "--seed", "1")
    assert "Push?" in radlog("do", game, "Ada punch Ogre", "--faces", "2,4")
    assert "Ogre is down to 10 grit." in radlog("do", game, "yes")
    assert data("undo", game)["digest"] == start["digest"]
    assert "EncounterEnded" in [it["type"] for it in data("auto", game)["events"]]
    assert "Ada rolls 2d6 for punch" in radlog("replay", game)
    assert "pushing" in radlog("audit", game, "1")
    assert data("verify", game)["ok"]
    assert 0 < data("playtest", "tavern", "--runs", "100", "--seed", "1")["wins"] < 100
    never = data("playtest", "tavern", "--runs", "5", "--forbid", "push")
    assert {it["action"] for it in never["usage"]["actions"]} == {"punch"}
    explained = data("explain", "tavern", "--party", "expert:1", "--runs", "40", "--seed", "1")
    assert "punch" not in explained["unused"]
