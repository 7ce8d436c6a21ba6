import pytest
from endpoint_kit import mock_endpoint


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.delenv("RADLOG_LLM_KEY", raising=False)
    with mock_endpoint() as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    """The seconds that backing off would have taken."""
    waited = []
    monkeypatch.setattr("radlog.playtest.agents.endpoint.sleep", waited.append)
    return waited
