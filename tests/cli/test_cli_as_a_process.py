"""The command with real pipes, signals and shells around it."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from core_kit import told

from radlog.interfaces.cli.quoting import shell_line
from radlog.session import Session

RADLOG = [sys.executable, "-m", "radlog.interfaces.cli"]
NOTES = "note first\r\nnote Zoë\r\n"
posix = pytest.mark.skipif(os.name != "posix", reason="It needs a POSIX shell and its devices.")


def story(game):
    with Session.open(game) as session:
        return told(session)


def pipe(game, data):
    legacy = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    return subprocess.run([*RADLOG, "play", game], input=data, capture_output=True, env=legacy)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_piped_commands_are_utf_8_whatever_the_locale(game, encoding):
    assert pipe(game, NOTES.encode(encoding)).returncode == 0
    assert "notes: first\n" in story(game)
    assert story(game).endswith("notes: Zoë")


@pytest.mark.parametrize(
    ("data", "line"),
    [(NOTES.encode("utf-16"), 1), ("note a".encode("utf-16-le"), 1), (NOTES.encode("cp1252"), 2)],
    ids=["utf-16", "utf-16 with no mark", "cp1252"],
)
def test_piped_commands_in_another_encoding_are_refused_and_none_is_played(game, data, line):
    before, ran = story(game), pipe(game, data)
    assert (ran.returncode, story(game)) == (2, before)
    assert ran.stderr.decode().startswith(f"Line {line} of the piped input is not UTF-8")


def in_a_shell(line):
    return subprocess.run(
        f"{shlex.join(RADLOG)} {line}", shell=True, capture_output=True, text=True
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
def test_a_full_standard_output_is_named_and_the_command_is_said_to_be_saved(game):
    ran = in_a_shell(f"do {game} note kept > /dev/full")
    assert ran.stderr == "Cannot print: No space left on device. Whatever was played is saved.\n"
    assert (ran.returncode, "kept" in story(game)) == (3, True)


@posix
def test_closed_streams_are_no_fault(game):
    ran = in_a_shell(f"do {game} note kept <&- >&-")
    assert (ran.returncode, ran.stderr, "kept" in story(game)) == (0, "", True)
    ran = in_a_shell(f"do {game} xyzzy 2>&-")
    assert (ran.returncode, ran.stdout) == (2, "")


def to_nobody(*words, input=b""):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as out:
        return subprocess.run([*RADLOG, *words], input=input, stdout=out, stderr=subprocess.PIPE)


def test_a_reader_who_has_left_matters_only_if_commands_were_left_unplayed(game):
    ran = to_nobody("timeline", game)
    assert (ran.returncode, ran.stderr) == (0, b"")
    ran = to_nobody("play", game, input=f"note {'x' * 9_000}\n".encode() * 3 + b"note last")
    assert (ran.returncode, "last" in story(game)) == (3, False)
    assert f"stopped after {story(game).count('notes:')} line" in ran.stderr.decode()


@posix
def test_ctrl_c_at_start_up_gives_no_traceback():
    impatient = f"""if True:
        import signal, sys
        from radlog.interfaces.start import start
        def press(event, about):
            if event == "import" and about[0] in ("cyclopts", "msgspec"):
                signal.raise_signal({signal.SIGINT})
        sys.addaudithook(press)
        sys.exit(start())"""
    ran = subprocess.run([sys.executable, "-c", impatient], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "Stopped.\n")


WORDS = ["radlog", "Thug 1.hd=3", "Sam's game.radlog", "a&b", "5,7", "Zoë", ""]


@posix
def test_a_printed_command_reads_back_in_a_posix_shell():
    words = [*WORDS, '$HOME "a" `b` \\ !']
    echoed = subprocess.check_output(shell_line(["printf", "%s\\n", *words]), shell=True)
    assert echoed.decode().splitlines() == words


def test_a_printed_command_has_only_the_quotes_that_cmd_reads(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    line = shell_line([*WORDS, r"C:\games\x.radlog", "C:\\My Games\\"])
    assert line == (
        """radlog "Thug 1.hd=3" "Sam's game.radlog" "a&b" "5,7" Zoë "" """
        r'C:\games\x.radlog "C:\My Games\\"'
    )
