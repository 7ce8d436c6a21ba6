import pickle
import time
import traceback
from pathlib import Path

import pytest
from endpoint_kit import completion, mock_endpoint

from radlog.playtest import Endpoint
from radlog.playtest.agents.endpoint import EndpointFailed
from radlog.session import Refused

KEY = "sk-test-5up3r53cr3t"
ONE_GAME = "playtest", "reference-fight", "--party", "llm", "--runs", 1, "--rounds", 1, "--seed", 1


def test_a_model_plays_with_its_system_prompt_and_its_tokens_are_counted(radlog, endpoint):
    words = *ONE_GAME, *endpoint.options, "--llm-system", "Be bold.", "--llm-max-tokens", 9
    replies, calls = radlog(*words, "--json").json["replies"], len(endpoint.calls)
    assert (replies["legal"], replies["tokens_in"], replies["tokens_out"]) == (
        calls,
        100 * calls,
        3 * calls,
    )
    call = endpoint.calls[0]
    assert (call["path"], call["model"], call["max_tokens"]) == (
        "/v1/chat/completions",
        "tiny:1b",
        9,
    )
    assert call["messages"][0] == {"role": "system", "content": "Be bold."}
    assert "temperature" not in call
    assert f"Tokens: {100 * calls:,} in, {3 * calls} out." in radlog(*words).out


def test_a_model_plays_at_the_table(radlog, game, endpoint):
    assert radlog("auto", game, "--agent", "llm", "--steps", 2, *endpoint.options).status == 0
    assert endpoint.calls


@pytest.mark.parametrize("given", [slice(0), slice(0, 2), slice(2, 4)])
def test_there_is_no_default_address_or_model(radlog, endpoint, monkeypatch, given):
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    assert "--llm-url and --llm-model" in radlog(*ONE_GAME, *endpoint.options[given]).err
    assert not endpoint.calls


def test_only_the_variable_that_is_named_gives_the_key(endpoint, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}")
    Endpoint(endpoint.url, "m").ask("?", 5)
    Endpoint(endpoint.url, "m", key_variable="OPENAI_API_KEY").ask("?", 5)
    unasked, asked = (it["headers"] for it in endpoint.calls)
    assert KEY not in str(unasked)
    assert "Authorization" not in unasked
    assert asked["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    "answer",
    [
        completion(f"Your key is {KEY}\n1"),
        (401, {"error": {"message": f"Incorrect key: {KEY[:12]}***"}}),
        (400, {"error": {"message": f"Bad header: Bearer {KEY}"}}),
        (500, f"<html>{'x' * 285}{KEY}</html>".encode()),
    ],
)
def test_no_key_is_printed_or_saved_even_if_the_endpoint_repeats_it(
    radlog, endpoint, waits, monkeypatch, caplog, answer
):
    monkeypatch.setenv("RADLOG_LLM_KEY", f" {KEY}\n")
    caplog.set_level("DEBUG")
    endpoint.answer = lambda n: answer
    ran = radlog(*ONE_GAME, *endpoint.options, "--transcripts", "talk", "--rows", "rows.jsonl")
    assert endpoint.calls[0]["headers"]["Authorization"] == f"Bearer {KEY}"
    saved = [it.read_bytes() for it in Path().rglob("*.*")]
    assert len(saved) == 3
    assert KEY[:9] not in f"{ran}{saved}{caplog.text}{pickle.dumps(Endpoint(endpoint.url, 'm'))}"


def test_an_error_does_not_lead_to_the_request_that_holds_the_key(endpoint, monkeypatch):
    monkeypatch.setenv("RADLOG_LLM_KEY", KEY)
    endpoint.answer = lambda n: (403, {"error": KEY})
    with pytest.raises(EndpointFailed, match="refuses the key in RADLOG_LLM_KEY") as raised:
        Endpoint(endpoint.url, "m").ask("?", 5)
    assert raised.value.__context__ is None
    assert len(endpoint.calls) == 1


def test_a_key_in_the_wrong_place_is_refused_and_not_quoted(endpoint):
    url = endpoint.url
    wrong = [KEY, f"{url}?key={KEY}", url.replace("//", f"//me:{KEY}@"), f"http://127.0.0.1:{KEY}"]
    for settings in [*({"url": it} for it in wrong), {"url": url, "key_variable": KEY}]:
        with pytest.raises(Refused) as raised:
            Endpoint(model="m", **settings)
        assert KEY not in "".join(traceback.format_exception(raised.value))


def test_a_busy_endpoint_is_asked_again_after_ever_longer_waits_or_as_it_asks(endpoint, waits):
    busy = [(429, {}), (503, {}), (429, {}, {"Retry-After": "17"}), (500, {})]
    endpoint.answer = lambda n: [*busy, completion("2")][n - 1]
    assert Endpoint(endpoint.url, "m").ask("?", 5) == ("2", 100, 3)
    assert waits == [1, 2, 17, 8]


def test_an_endpoint_that_stays_down_fails_the_run_and_is_no_loss_of_the_models(
    radlog, endpoint, waits
):
    endpoint.answer = lambda n: (503, {"error": {"message": "Loading."}})
    report = radlog(*ONE_GAME, *endpoint.options, "--json").json
    assert "answers 503: Loading" in report["odd_runs"][0]["fault"]
    assert (len(endpoint.calls), report["replies"]["errors"]) == (7, 1)


def test_only_an_address_that_has_answered_is_waited_for(waits, monkeypatch):
    monkeypatch.setattr("radlog.playtest.agents.endpoint._reached", set())
    with mock_endpoint() as gone, mock_endpoint() as never_asked:
        Endpoint(gone.url, "m").ask("?", 5)
    for server, expected in ((never_asked, []), (gone, [1, 2, 4, 8, 16, 32])):
        with pytest.raises(EndpointFailed, match="cannot be reached"):
            Endpoint(server.url, "m").ask("?", 5)
        assert waits == expected


def test_a_reasoning_model_gets_its_limit_by_its_own_name_and_may_answer_in_parts(endpoint):
    refusal = 400, {"error": {"message": "Use 'max_completion_tokens' instead."}}
    parts = [{"type": "thinking", "thinking": [{"text": "1?"}]}, {"type": "text", "text": "2"}]
    endpoint.answer = lambda n: completion(parts) if n > 1 else refusal
    assert Endpoint(endpoint.url, "m", max_tokens=9).ask("?", 5).text == "2"
    assert endpoint.calls[1]["max_completion_tokens"] == 9
    assert "max_tokens" not in endpoint.calls[1]


def test_a_late_reply_is_not_asked_for_again_behind_the_agents_back(endpoint):
    endpoint.answer = lambda n: time.sleep(0.6) or completion("1")
    assert Endpoint(endpoint.url, "m").ask("?", 0.3) is None
    assert len(endpoint.calls) <= 1


@pytest.mark.parametrize("body", [b"<html>", b"{}", b'{"choices": []}', b'{"choices": [1]}', b"[]"])
def test_what_is_no_chat_completion_is_an_error_that_says_so(endpoint, body):
    endpoint.answer = lambda n: (200, body)
    with pytest.raises(EndpointFailed, match="no chat completion"):
        Endpoint(endpoint.url, "m").ask("?", 5)


def test_an_empty_message_with_no_count_of_tokens_is_an_empty_reply(endpoint):
    endpoint.answer = lambda n: (200, {"choices": [{"message": {"content": None}}]})
    assert Endpoint(endpoint.url, "m").ask("?", 5) == ("", 0, 0)


def test_nothing_goes_to_another_address_that_the_endpoint_names(endpoint):
    with mock_endpoint() as other:
        endpoint.answer = lambda n: (307, {}, {"Location": f"{other.url}/chat/completions"})
        with pytest.raises(EndpointFailed, match="answers 307"):
            Endpoint(endpoint.url, "m").ask("?", 5)
        assert not other.calls
