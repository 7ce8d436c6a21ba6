"""`radlog demo`."""

from pathlib import Path


def test_the_demo_can_be_run_twice(radlog):
    first, second = (radlog("demo", "--out", "games", "--json").json for _ in range(2))
    assert first["game"] != second["game"]
    assert first["digest"] == second["digest"]
    assert radlog("verify", first["game"], "--json").json["proven"] > 0


def test_the_demo_visits_every_system_and_shows_its_events(radlog):
    told = radlog("demo", "--out", "games").out
    assert told.count(" <- ") == 6
    assert "Thug 3 stands aside" in told.partition("A week later")[2]
    assert "Against 5, it wins" in told
    for event in ("DieDowngraded", "LocationCrippled", "RadsTaken"):
        assert f"<- {event}" in told
    played = {radlog("status", it, "--json").json["rules"] for it in Path("games").glob("*.radlog")}
    assert played == {"rad-hack", "fallout-d6", "rads", "radiance", "freeform"}
