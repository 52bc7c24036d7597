import pytest

from tests.lti.campus import Campus
from tests.lti.platform import Lms


@pytest.fixture
def flavour():
    return "moodle"


@pytest.fixture
def lms(flavour):
    with Lms(flavour) as running:
        running.enrol("t", "teacher")
        for number in (1, 2, 3):
            running.enrol(f"s{number}", number=f"100{number}")
        yield running


@pytest.fixture
def unregistered(place, database, lms):
    return Campus(place, database, lms)


@pytest.fixture
def campus(unregistered):
    return unregistered.register()
