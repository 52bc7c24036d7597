"""This is what stands in each box of a script that earns all the points."""

from webapp.exams.exam import Task
from webapp.exams.papers import boxes


def perfect_script(task: Task) -> dict[str, str]:
    """Return the texts by label. A box that is not needed has none."""
    texts: dict[str, str] = {}
    filled_blocks = boxes.laid_out(task, task.problem.key)
    for blank, filled in zip(boxes.blank(task), filled_blocks, strict=True):
        texts |= {box.label: box.shown for box in filled.every_box}
        if blank.term_labels:
            terms = [title for table in filled.tables for title, _ in table.rows]
            terms += [box.caption for box in filled.boxes]
            texts |= zip(dict.fromkeys(blank.term_labels.values()), terms, strict=False)
        if filled.essay:
            texts[task.parts_of(filled.steps)[0].label] = filled.essay.essay.model
    return {label: text for label, text in texts.items() if text}
