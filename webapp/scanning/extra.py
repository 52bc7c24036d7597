"""Reading scans needs libraries that a server may be without."""

from importlib.util import find_spec

from webapp.errors import BadInput

HOW_TO_INSTALL = "Scanning is not installed. Install it with: pip install 'stepmark[scan]'"


def is_installed() -> bool:
    return all(map(find_spec, ("cv2", "huggingface_hub", "numpy", "onnxruntime", "yaml")))


def require_installed() -> None:
    if not is_installed():
        raise BadInput(HOW_TO_INSTALL)
