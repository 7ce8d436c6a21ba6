import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import pytest
from core_kit import fight, told
from kit import play

from radlog.session import BadFile, Refused, Session, scenarios
from radlog.session.log import Log


def do(client, text, **more):
    return client.post("/api/do", json={"text": text, **more})


def at_once(*orders):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda order: do(order[0], order[1], **dict(order[2:])), orders))


def test_a_resend_acts_once_and_gets_the_same_answer(serve):
    served = serve(fight())
    before, status = len(served.session.records()), served.client("Ada").get("/api/status")
    order = "attack thug 1", ("id", "tap"), ("tip", before)
    answers = at_once(*[(served.client("Ada"), *order) for _ in range(3)])
    assert [it.status_code for it in answers] == [200] * 3
    assert len({it.text for it in answers}) == 1
    assert len(served.session.records()) == status.json()["records"] + 1


def test_an_undo_of_what_is_no_longer_the_last_action_is_refused(serve):
    served = serve(fight("Ada pass"))
    with served.stream("gm") as events:
        tip = next(events)[1]["tip"]
    served.session.do("Brick pass")
    answer = do(served.client("gm"), "undo", tip=tip)
    assert (answer.status_code, served.session.status().can_redo) == (409, False)
    assert "moved on" in answer.json()["error"]


def test_two_players_choosing_spreads_at_once_both_land(serve):
    served = serve(Session.new(None, scenario="back-alley", seed="1"))
    answers = at_once(*[(served.client(it), "spread d10 d8 d6") for it in ("Mara", "Ivo")])
    assert [it.status_code for it in answers] == [200, 200]
    assert sorted(it.seat for it in served.session.records()[-2:]) == ["Ivo", "Mara"]


def test_of_two_players_who_take_the_last_scrap_one_is_told_that_it_is_gone(serve):
    session = fight("end", "vehicle Moped called Wreck", "damage Wreck 100")
    served = serve(session)
    answers = at_once(*[(served.client(it), "salvage Wreck") for it in ("Ada", "Brick")])
    assert sorted(it.status_code for it in answers) == [200, 409]
    (refused,) = [it for it in answers if not it.is_success]
    assert refused.json()["error"] == "Wreck is no wreck with Scrap left in it."
    assert sum("Scrap" in str(session.sheet(it)) for it in ("Ada", "Brick")) == 1


def test_a_refusal_names_its_cause_and_what_is_legal(serve):
    ada = serve(fight()).client("Ada")
    refusal = do(ada, "attack dragon").json()
    assert "dragon" in refusal["error"]
    assert "Ada attack Thug-1" in refusal["legal"]
    assert "faces" in do(ada, "pass", faces=["x"]).json()["error"]
    assert ada.post("/api/do", content=b"{").status_code == 400
    assert ada.get("/api/events?lines=0").status_code == 400
    assert do(ada, "note " + "x" * 1_000_000).status_code == 413


def test_bad_input_is_refused_and_is_never_a_fault(serve):
    served = serve(fight())
    gm, before, huge = served.client("gm"), served.session.status(), 10**30
    paths = [f"/api/sheets?at={n}" for n in (-1, 99, huge)]
    paths += [f"/show/{it}={n}" for it in ("amend?n", "odds?at", "audit?roll") for n in (-1, huge)]
    paths += ["/show/sheet?who=%00", "/show/why?who=Ada&field=", "/show/amend?n=1"]
    answers = [gm.get(path) for path in paths]
    answers += [
        gm.post(path, content=body)
        for path, body in (
            ("/api/do", r'{"text": "note \ud83c"}'),
            ("/api/do", b'{"text": "note \xff"}'),
            ("/api/do", f'{{"text": "roll d6", "faces": [{huge}]}}'),
            ("/api/compose", '{"verb": "attack", "filled": {"actor": ["Ada"]}}'),
            ("/api/compose", '{"verb": "add", "filled": {"name": ["X"], "hd": ["1e999"]}}'),
            ("/api/load", '{"name": "", "text": "enemies = 1"}'),
            ("/api/revoke", '{"seat": "Nobody"}'),
            ("/show/form", '{"verb": "attack", "amending": {"n": 0}}'),
            ("/show/preview", '{"n": 5}'),
        )
    ]
    assert [(it.url, it.request.content) for it in answers if not it.is_client_error] == []
    assert gm.get("/api/status", headers={"authorization": b"Bearer \xe9"}).status_code == 401
    assert served.session.status() == before


def test_another_process_and_its_undo_reach_the_stream(serve, tmp_path):
    served = serve(fight(path=tmp_path / "g.radlog"))
    with served.stream("Brick") as events, Session.open(tmp_path / "g.radlog") as terminal:
        first = next(events)[1]
        n = str(terminal.do("Ada pass").story[0].n)
        passed = next(it for _, it in events if it["entries"])
        terminal.undo()
        undone = next(it for _, it in events if it["entries"])
    assert list(passed["entries"]) == [n]
    assert "top" in first["panels"].keys() - passed["panels"].keys()
    assert ("undone" in passed["entries"][n], "undone" in undone["entries"][n]) == (False, True)


def test_the_openapi_description_covers_the_api_and_loads_nothing_from_elsewhere(serve):
    nobody = serve(fight()).client()
    described = nobody.get("/schema/openapi.json").json()
    assert {"/api/do", "/api/events", "/api/audit", "/api/export"} <= described["paths"].keys()
    assert described["components"]["securitySchemes"]["seat"]["scheme"] == "bearer"
    assert nobody.get("/schema/swagger").status_code == 404


def test_the_request_in_the_manual_works(serve):
    manual = (Path(__file__).parents[2] / "docs/http-api.md").read_text(encoding="utf-8")
    header, body, path = re.search(r"curl -H \"(.+)\" -d '(.+)' \S+:8420(.+)", manual).groups()
    served = serve(fight())
    name, value = header.replace("$TOKEN", served.session.links.token_of("Ada")).split(": ")
    as_curl_sends = {name: value, "content-type": "application/x-www-form-urlencoded"}
    answer = served.client().post(path, content=body, headers=as_curl_sends)
    assert "2d6 comes to" in answer.text


def test_a_players_export_verifies_by_itself(serve, tmp_path):
    served = serve(fight("Ada attack Thug 1", "reveal"))
    (tmp_path / "mine.jsonl").write_bytes(served.client("Ada").get("/api/export").content)
    with Session.open(tmp_path / "mine.jsonl") as mine:
        result = mine.verify(receipt=served.session.status().head)
    assert (result.ok, result.proven > 0) == (True, True)


def test_a_scenario_that_is_not_toml_is_refused_by_its_name(serve):
    served = serve(fight())
    before = told(served.session)
    answer = served.client("gm").post("/api/load", json={"name": "rats.toml", "text": "[["})
    assert answer.json()["error"].startswith("rats.toml is not valid TOML")
    assert told(served.session) == before


def one_scenario_of_each_system():
    return list({file.rules.id: file.name for file in scenarios()}.values())


def everything_sent_to(served, seat):
    """Every page and answer that a player can ask for, refusals included."""
    client, session = served.client(seat), served.session
    paths = ["status", "sheets", "options", "timeline?undone=true", "chain", "export", "complete"]
    paths = [f"/api/{it}" for it in paths] + ["/", "/show/replay", "/show/replay.html"]
    for kind in ("api", "show"):
        paths += [f"/{kind}/{it}" for it in ("chapters", "recap", "stats", "search?text=notes")]
        paths += [f"/{kind}/{it}" for it in ("verify", "audit", "audit?roll=1", "audit?roll=s1")]
    sent = [client.get(path) for path in paths]
    for name, it in session.state(seat=seat).named.items():
        sent.append(client.get("/show/sheet", params={"who": name}))
        for field in sorted(it.SECRETS)[:1]:
            sent.append(client.get("/show/why", params={"who": name, "field": field}))
    sent += [client.post("/show/form", json={"verb": verb}) for verb in ("unhide", "set", "pass")]
    assert all(it.status_code < 500 for it in sent)
    with served.stream(seat) as events:
        return "".join(it.text for it in sent) + json.dumps(next(events))


@pytest.mark.parametrize("scenario", one_scenario_of_each_system())
def test_no_secret_key_or_link_reaches_a_player(serve, scenario):
    session = Session.new(None, scenario=scenario, seed="hush")
    served, seat = serve(session), next(iter(session.status().seats))
    foe = next(it for it in session.state().named.values() if it.SECRETS)
    with served.stream(seat) as events:
        play(session, "secret note MARKER one", "secret roll 1d6+987654")
        for field in sorted(foe.SECRETS):
            served.client("gm").post("/api/do", json={"text": f'set "{foe.name}" {field} 877'})
        session.auto(3)
        session.undo()
        streamed = ""
        for _, screen in events:
            streamed += json.dumps(screen)
            if screen["head"] == session.status().head:
                break
    keys = session.unrevealed_keys()
    said = [it for entry in session.timeline(undone=True) for it in entry.sentences]
    sealed = {it.text for it in said if it.secret} - {it.text for it in said if not it.secret}
    assert {"The GM notes: MARKER one"} < sealed
    secrets = ["MARKER", "987654", "877", *sealed]
    secrets += [*keys, session.links.token_of("gm"), session.links.token_of(seat)]
    sent = unescape(streamed + everything_sent_to(served, seat))
    assert [it for it in secrets if re.search(rf"(?<!\w){re.escape(it)}(?!\w)", sent)] == []


def test_a_hidden_creature_reaches_no_player(serve):
    served = serve(fight("add Lurker hd 1 hidden", "set Lurker hp 3", "undo"))
    assert "Lurker" in served.client("gm").get("/show/replay").text
    assert "Lurker" not in everything_sent_to(served, "Ada")
    assert "Lurker" not in served.client("gm").get("/show/replay.html").text


def test_every_dialog_says_what_it_is_for(serve):
    served = serve(fight(("Ada attack Thug 1", 3, 4), "set Ada hp 3", "contest 1 too lucky"))
    gm, n = served.client("gm"), len(served.session.records()) - 1
    for path, words in {
        "sheet?who=Ada": "Machete",
        "why?who=Ada&field=hp": "The GM sets Ada&#39;s hp to 3.",
        "audit?roll=1": "Reveal and rule",
        "audit": "Entered by hand",
        "verify": "is whole",
        f"amend?n={n}": "Change it",
        "seats": "data:image/svg+xml",
        "load": "reference-fight",
    }.items():
        assert words in gm.get(f"/show/{path}").text, path
    for change, hp in (({"drop": True}, 10), ({"text": "set Ada hp 5"}, 5)):
        assert f"3 → <b>{hp}<" in gm.post("/show/preview", json={"n": n, **change}).text


def test_nobody_is_marked_done_while_initiative_waits_for_an_answer(serve):
    served = serve(Session.new(None, scenario="slaver-camp", seed="w"))
    assert served.session.status().decision.who == "Sybil"
    with served.stream("gm") as events:
        _, screen = next(events)
    assert re.findall('class="turn">(\\w+)', screen["panels"]["roster"]) == ["up"]


def test_agents_who_are_stopped_say_what_they_played_and_the_same_id_finishes(serve, monkeypatch):
    served = serve(fight())
    gm, order = served.client("gm"), {"text": "auto 4", "id": "x"}
    before, append = served.session.status().records, Log.append

    def room_for_two(log, *given, **named):
        if len(log.history.records) == before + 2:
            raise BadFile("The disk is full.")
        return append(log, *given, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", room_for_two)
        assert gm.post("/api/do", json=order).json()["played"] == [before + 1, before + 2]
    assert gm.post("/api/do", json=order).json()["digest"] == fight().auto(4).digest


def test_only_a_creature_that_is_hidden_has_a_button_to_show_it(serve):
    gm = serve(fight("add Rat hd 1 hidden", "tag Ada hidden")).client("gm")
    assert "Show the players" in gm.get("/show/sheet?who=Rat").text
    assert "Show the players" not in gm.get("/show/sheet?who=Ada").text


class Pacifist:
    def choose(self, view, options):
        return next(it for it in options if it.verb == "pass")


def test_an_agent_of_ones_own_can_be_the_tables_expert(serve):
    served = serve(fight(), expert=f"{__name__}:Pacifist")
    assert served.client("gm").post("/api/expert", json={}).status_code == 200
    with served.session.history() as history:
        assert history.command(history.records[-1]).verb == "pass"
    with pytest.raises(Refused, match="needs a method choose"):
        serve(fight(), expert=f"{__name__}:fight")


def test_the_gm_alone_lets_an_expert_play_and_a_resend_plays_no_more(serve, monkeypatch):
    monkeypatch.setattr("radlog.playtest.agents.expert.at_the_table.GAMES_AT_THE_TABLE", 6)
    served = serve(fight())
    before = len(served.session.records())
    assert served.client("Ada").post("/api/expert", json={}).status_code == 403
    assert served.client("gm").post("/api/expert", json={"seen": 0}).status_code == 409
    for _ in range(2):
        assert served.client("gm").post("/api/expert", json={"id": "tap"}).status_code == 200
    assert len(served.session.records()) == before + 1
