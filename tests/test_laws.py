"""Every built-in scenario keeps every law. Each system's own tests play more, with rulings."""

import pytest

from radlog.playtest.laws import LAWS, check
from radlog.session import scenarios


@pytest.mark.parametrize("scenario", scenarios(), ids=lambda file: file.name)
@pytest.mark.parametrize("law", LAWS)
def test_the_scenario_keeps_the_law(law, scenario):
    check(law, scenario, games=1)
