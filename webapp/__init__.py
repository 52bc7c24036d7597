"""Stepmark: exercises in information retrieval and text classification, marked step by step."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from flask import Flask

    from webapp.variants.themes import Themes


def create_app(
    themes: "Themes | None" = None, data: "Path | None" = None, fonts: "Sequence[Path]" = ()
) -> "Flask":
    """`data` is the folder of the store, which is made once an instructor's page needs it."""
    # Imported here, so that the engine and the command line load without Flask.
    from webapp.views.app import build_app

    return build_app(themes, data, fonts)
