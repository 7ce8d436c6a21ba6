import pytest
from gm_layer_kit import SCENARIOS, evening


@pytest.fixture(params=SCENARIOS)
def table(request):
    """A fight under way. Whatever a test does to it must verify, and fold alone for players."""
    found = evening(request.param)
    yield found
    verification = found.session.verify()
    assert verification.ok, verification.problem
    assert found.session.sheets(seat="table")
