"""Where the templates and the static files are."""

from pathlib import Path


def folder(name: str) -> Path:
    """A wheel has it inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
