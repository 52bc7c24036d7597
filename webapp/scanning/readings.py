"""A reading says what a box seems to hold. It is made without the key."""

from enum import StrEnum
from typing import NamedTuple


class Look(StrEnum):
    EMPTY = "empty"
    CLEAR = "clear"
    UNCLEAR = "unclear"
    CORRECTED = "corrected"  # something in it may be struck out
    OVER_THE_EDGE = "over the edge"
    ASTRAY = "astray"  # its frame is not where it should be


class Reading(NamedTuple):
    look: Look
    text: str = ""
