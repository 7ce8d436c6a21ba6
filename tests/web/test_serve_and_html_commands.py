import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest
from core_kit import fight

from radlog.domain.sheet import Gauge, Sheet
from radlog.interfaces.web.chart import Charts


@contextmanager
def serving(*words):
    command = [sys.executable, "-m", "radlog.interfaces.cli", "serve", "--port", "0", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_serve_prints_the_gms_link_suggests_the_lan_and_stops_on_ctrl_c(game):
    with serving(game, "--verbose") as process:
        welcome = "".join(process.stdout.readline() for _ in range(4))
        url, token = re.search(r"(http://127\.0\.0\.1:\d+/)#(\S+)", welcome).groups()
        headers = {"authorization": f"Bearer {token}"}
        how = {"headers": headers, "trust_env": False, "verify": False, "timeout": 60}
        with httpx.stream("GET", f"{url}api/events", **how) as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("id:")
            process.send_signal(signal.SIGINT)
            _, log = process.communicate(timeout=60)
    assert "--lan" in welcome
    assert (process.returncode, "opened" in log) == (0, True)
    assert token not in log
    assert "Traceback" not in log
    assert [it.name for it in Path().iterdir()] == [game]
    with serving(game, "--json", "--new-link") as process:
        assert token not in json.loads(process.stdout.readline())["link"]


@pytest.mark.skipif(sys.platform == "win32", reason="There, ending a process is killing it.")
@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_no_reader_of_a_long_game_outlives_its_table(tmp_path, how):
    fight(*["note And so on."] * 300).backup(game := tmp_path / "long.radlog")
    with serving(game, "--json") as process:
        url = json.loads(process.stdout.readline())["link"].partition("#")[0]
        httpx.get(url, trust_env=False, verify=False, timeout=60)
        assert psutil.Process(process.pid).children()
        getattr(process, how)()
        # Its readers share the pipes, which close only when the last of them has ended.
        _, log = process.communicate(timeout=60)
    assert how == "kill" or (process.returncode, log) == (0, "")


def test_a_replay_page_holds_the_gms_secrets_only_on_request(radlog, game):
    radlog("do", game, "secret note the mayor did it")
    assert radlog("replay", game, "--html", "friend.html").status == 0
    assert radlog("replay", game, "--html", "mine.html", "--secrets").status == 0
    assert "the mayor" not in Path("friend.html").read_text(encoding="utf-8")
    assert "the mayor" in Path("mine.html").read_text(encoding="utf-8")
    assert radlog("replay", game, "--html", "x.html", "--secrets", "--as", "Ada").status == 2
    assert "never overwrites" in radlog("replay", game, "--html", "mine.html").err


def test_the_chart_steps_where_a_value_changes_and_leaves_out_the_enemy():
    charts, sides = Charts(), {"Ada": "party", "Rat": "foes"}
    for hp, rads in ((10, 0), (10, 0), (4, 0), (4, 2)):
        gauges = Gauge("HP", hp, 10), Gauge("AP", 1, 1), Gauge("Rads", rads, 6, harm=True)
        charts.add([Sheet(name, "character", gauges=gauges) for name in sides], sides)
    assert re.findall(r' d="(.*?)"', charts.draw()) == ["M0 -10H2V-4H4", "M0 0H3V-2H4"]
