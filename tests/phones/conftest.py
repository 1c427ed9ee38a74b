import pytest

from tests.support.table import NO_PANELS


@pytest.fixture
def laptop(new_table):
    """A station with phones and no panels."""
    return new_table(NO_PANELS, phones=True)


@pytest.fixture
def box(new_table):
    """A station with phones and four keypads."""
    return new_table(phones=True)
