import pytest


@pytest.fixture(autouse=True)
def with_the_recogniser(recogniser_files):
    """No test may reach for the hub."""
