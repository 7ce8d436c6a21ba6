import os

import pytest
from seeded_games import GAMES, digests, noted

from radlog.session import scenarios


@pytest.mark.parametrize("scenario", [it.name for it in scenarios()])
def test_a_seed_gives_the_events_that_it_always_gave(scenario):
    games = GAMES if os.environ.get("RADLOG_ALL_SEEDS") else 20
    assert list(digests(scenario, games)) == noted(scenario)[: 2 * games]
