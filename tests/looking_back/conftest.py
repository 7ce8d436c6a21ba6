import pytest
from looking_back_kit import campaign


@pytest.fixture
def played():
    return campaign()
