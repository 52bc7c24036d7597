"""The recogniser is PaddlePaddle's PP-OCRv6, which says how likely each sign is along a line."""

import os
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import yaml

from webapp.errors import BadInput
from webapp.scanning.vision.aligning import Grey

FOLDER_VARIABLE = "STEPMARK_SCAN_MODEL"
REPOSITORY = "PaddlePaddle/PP-OCRv6_small_rec_onnx"
REVISION = "b8f84f0b80c529de40b4fbb3544b84fa7233a513"
FILES = "inference.onnx", "inference.yml"

_HEIGHT, _WIDEST = 48, 1_600  # pixels
_NARROWING = 0.85  # handwriting is wider than the print that it has mostly seen
_UNLIKELY = 0.002
_BEAM = 12


class NoRecogniser(BadInput):
    """Its files can be neither found nor fetched. That is no fault of a scan."""


class Recogniser:
    def __init__(self, model: Path, settings: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # no two widths are alike
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        known = yaml.safe_load(settings.read_bytes())["PostProcess"]["character_dict"]
        self._signs = ["", *map(str, known), " "]  # the first stands for a gap between signs
        if self.run(np.full((_HEIGHT, _HEIGHT), 255, np.uint8)).shape[1] != len(self._signs):
            raise ValueError("the model and its list of signs do not belong together")

    def run(self, line: Grey) -> Grey:
        """Return a row for each slice of the line, with the probability of each sign."""
        width = min(max(round(_NARROWING * line.shape[1] * _HEIGHT / len(line)), _HEIGHT), _WIDEST)
        scaled = cv2.resize(line, (width, _HEIGHT), interpolation=cv2.INTER_LINEAR)
        batch = np.repeat((scaled.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
        found: Grey = self._session.run(None, {self._session.get_inputs()[0].name: batch})[0][0]
        return found

    def texts(self, line: Grey, alphabet: Mapping[str, str]) -> dict[str, float]:
        """Return the likeliest texts, with their probabilities.

        The alphabet says what each sign counts as. Any other is left out, with its probability.
        This is the prefix search of connectionist temporal classification (CTC).
        """
        beams = {("", ""): 1.0}  # by a text, and the sign of its last slice
        for row in self.run(line):
            likely: dict[str, float] = defaultdict(float)
            for index in np.flatnonzero(row > _UNLIKELY):
                if not (sign := self._signs[index]) or sign in alphabet:
                    likely[alphabet.get(sign, "")] += float(row[index])
            longer: dict[tuple[str, str], float] = defaultdict(float)
            for (text, last), before in beams.items():
                for sign, probability in (likely or {"": _UNLIKELY}).items():
                    longer[text if sign == last else text + sign, sign] += before * probability
            beams = dict(sorted(longer.items(), key=lambda each: -each[1])[:_BEAM])
        found: dict[str, float] = defaultdict(float)
        for (text, _), probability in beams.items():
            found[text.strip()] += probability
        return found


def recogniser() -> Recogniser:
    return _loaded(os.environ.get(FOLDER_VARIABLE, ""))


@cache
def _loaded(folder: str) -> Recogniser:
    try:
        return Recogniser(*(Path(folder, name) if folder else _fetched(name) for name in FILES))
    except Exception as error:  # the three libraries have no kind of error in common
        where = f"loaded from {folder}" if folder else "fetched from huggingface.co"
        raise NoRecogniser(
            f"The handwriting recogniser could not be {where} ({type(error).__name__}). Put "
            f"{' and '.join(FILES)} of {REPOSITORY} in a folder, and name it in {FOLDER_VARIABLE}."
        ) from error


def _fetched(name: str) -> Path:
    """The revision is fixed, so once the file is in the hub's cache nothing is asked again."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    kept = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    return Path(
        kept if isinstance(kept, str) else hf_hub_download(REPOSITORY, name, revision=REVISION)
    )
