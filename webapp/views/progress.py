"""How far a student has got with a problem. The form carries it: the server keeps nothing."""

from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from webapp.marking.cells import Cell, Verdict

HINTS = 3
_MOST_PLACES = 30  # listed for one mistake


class Slip(BaseModel):
    """A mistake that was made, even if it has been corrected since."""

    message: str
    places: tuple[str, ...]
    drill: tuple[str, str] | None = None  # the ids of its step, and its own


class Progress(BaseModel):
    """Panels are named by their ids."""

    model_config = ConfigDict(frozen=True)

    results_only: bool = False
    opened: bool = False  # a wrong result has opened the steps
    finished: bool = False
    checked: tuple[str, ...] = ()
    revealed: tuple[str, ...] = ()
    filled: tuple[str, ...] = ()
    hints: dict[str, int] = Field(default_factory=dict)
    slips: dict[str, Slip] = Field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> "Progress":
        try:
            return cls.model_validate_json(text or "{}")
        except ValidationError:
            return cls()  # the answers stand apart from it, so none is lost

    def after(self, action: str, panel: str) -> "Progress":
        match action:
            case "check":
                return self.checking([panel])
            case "fill":
                return self.checking([panel])._with(filled=_joined(self.filled, [panel]))
            case "reveal":
                return self._with(revealed=_joined(self.revealed, [panel]))
            case "hint":
                return self._with(hints=self.hints | {panel: self.hints.get(panel, 0) + 1})
            case "results" | "steps":
                return self._with(results_only=action == "results", opened=False)
            case "finish":
                return self._with(finished=True)
        return self

    def checking(self, panels: Iterable[str]) -> "Progress":
        return self._with(checked=_joined(self.checked, panels))

    def noting(self, cells: Iterable[Cell]) -> "Progress":
        """Keep the mistakes in these checked cells, and open the steps if there are any."""
        wrong = [cell for cell in cells if cell.mark.verdict is Verdict.WRONG]
        if not wrong:
            return self
        slips = dict(self.slips)
        for cell in wrong:
            mistake, panel = cell.mark.mistake, cell.place.panel
            name, message = (mistake.name, mistake.message) if mistake else ("Other slips", "")
            place = cell.label if panel.id == cell.place.step.id else panel.title
            places = _joined(slips[name].places if name in slips else (), [place])
            drill = (cell.place.step.id, mistake.id) if mistake else None
            slips[name] = Slip(message=message, places=places[:_MOST_PLACES], drill=drill)
        return self._with(slips=slips, opened=self.results_only)

    def _with(self, **changes: object) -> "Progress":
        return self.model_copy(update=changes)


def _joined(old: Iterable[str], new: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*old, *new]))
