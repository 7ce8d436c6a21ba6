import subprocess
import sys
from collections import Counter

import pytest

from radlog.domain.notation import Outcome, read_dice
from radlog.domain.refusal import PastLimit
from radlog.session import roll


def throw(text, *faces, roll_under=False):
    left = list(faces)
    outcome = read_dice(text, roll_under=roll_under).throw(lambda sides: left.pop(0))
    assert left == []
    return outcome


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("1D20+4", [13], 17, "1d20 [13] + 4"),
        ("d%", [100], 100, "d% [100]"),
        ("4d6kh3+2", [6, 5, 4, 1], 17, "4d6kh3 [6, 5, 4, (1)] + 2"),
        ("4d6dl1", [2, 5, 2, 3], 10, "4d6dl1 [2, 5, (2), 3]"),
        ("3d6dh1", [2, 5, 3], 5, "3d6dh1 [2, (5), 3]"),
        ("2d20kl", [17, 4], 4, "2d20kl1 [(17), 4]"),
        ("2d20k", [17, 4], 17, "2d20kh1 [17, (4)]"),
        ("2d6 x 10", [3, 4], 70, "2d6 [3, 4] x 10"),
        ("1+d4*3", [2], 7, "1 + d4 [2] x 3"),
        ("(1+d4)X3", [2], 9, "(1 + d4 [2]) x 3"),
        ("10-d4-1", [2], 7, "10 - d4 [2] - 1"),
        ("d8/2", [7], 3, "d8 [7] / 2"),
        ("-d8/2", [7], -4, "-d8 [7] / 2"),
        ("2d6!", [6, 6, 2, 3], 17, "2d6! [6+6+2, 3]"),
        ("2d6!kh1", [6, 1, 5], 7, "2d6!kh1 [6+1, (5)]"),
        ("d6r1", [1, 1, 4], 4, "d6r1 [1->1->4]"),
        ("d6ro1", [1, 1], 1, "d6ro1 [1->1]"),
        ("d6r<3", [2, 3], 3, "d6r<3 [2->3]"),
        ("d6r<=3", [3, 4], 4, "d6r<=3 [3->4]"),
        ("d6r>4", [5, 4], 4, "d6r>4 [5->4]"),
        ("d6r>=4", [4, 3], 3, "d6r>=4 [4->3]"),
        ("d6!r1", [1, 6, 1, 2], 8, "d6r1! [1->6+1->2]"),
        ("4dF+1", [3, 1, 2, 3], 2, "4dF [+, -, 0, +] + 1"),
        ("3d10>=7", [7, 6, 10], 2, "3d10>=7 [7*, 6, 10*]"),
        ("3d6>3f1", [3, 1, 1], -2, "3d6>3f1 [3, 1f, 1f]"),
        ("2d10>=8!>=9", [9, 10, 2, 8], 3, "2d10>=8!>=9 [9*+10*+2, 8*]"),
        ("2d6>=8!!", [6, 2, 6, 1], 1, "2d6>=8!! [6+2*, 6+1]"),
        ("2d6!!", [6, 2, 3], 11, "2d6!! [6+2, 3]"),
        ("d6!1", [1, 6], 7, "d6!1 [1+6]"),
        ("3d6>=5kl2", [5, 6, 2], 1, "3d6>=5kl2 [5*, (6), 2]"),
        ("{d8!,d6!}kh1", [7, 6, 2], 8, "{(d8! [7]), d6! [6+2] = 8}kh1"),
        ("{d4-3,0}kh1", [1], 0, "{(d4 [1] - 3 = -2), 0}kh1"),
        ("d20+5[Bless]+d4[fire]", [9, 2], 16, "d20 [9] + 5 (Bless) + d4 [2] (fire)"),
        ("(1+1)d6", [2, 3], 5, "2d6 [2, 3]"),
        ("repeat 2 2d6", [1, 2, 6, 6], 15, "{2d6 [1, 2] = 3, 2d6 [6, 6] = 12}"),
        ("repeat 2 d20+1 vs 10", [9, 8], 1, "{d20 [9] + 1 = 10*, d20 [8] + 1 = 9}"),
    ],
)
def test_a_throw_gives_its_total_and_shows_its_working(text, faces, total, working):
    assert throw(text, *faces) == Outcome(total, working)


def test_dice_are_drawn_from_left_to_right():
    asked = []
    read_dice("2d4 + d% x (d8 - 1)").throw(lambda sides: asked.append(sides) or 1)
    assert asked == [4, 4, 100, 8]


def test_meeting_the_target_succeeds_unless_rolling_under():
    assert [throw("d20 vs 12", face).success for face in (11, 12)] == [False, True]
    under = [throw("d20 vs 12", face, roll_under=True).success for face in (11, 12)]
    assert under == [True, False]


def test_a_thousand_dice_may_be_drawn_each_time():
    for _ in range(2):
        assert throw("d6!", *[6] * 999, 1).total == 5995


@pytest.mark.parametrize("text", ["d6!", "d6r6", "d6>3!", "{d6!!, 1}kh1", "999d4 + d6ro6"])
def test_explosions_and_rerolls_count_towards_the_dice_limit(text):
    with pytest.raises(PastLimit, match="1,000 dice"):
        read_dice(text).throw(lambda sides: sides)


def test_lark_and_icepool_are_imported_only_when_needed():
    script = """
import sys
from collections import Counter
from radlog.domain.notation import read_dice
assert not {"lark", "icepool"} & set(sys.modules)
read_dice("d6").throw(lambda sides: 1)
assert "icepool" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_dice_without_a_game_show_each_face_about_as_often():
    seen = Counter(face for _ in range(6) for face in roll("1000d6").faces)
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(800 < times < 1200 for times in seen.values())  # seven standard deviations


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork.")
def test_a_forked_process_rolls_dice_of_its_own():
    script = (
        "import os; from radlog.session import roll; roll('d6'); child = os.fork();"
        "child and os.wait(); print(roll('20d100').faces)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    child, parent = done.stdout.splitlines()
    assert child != parent
