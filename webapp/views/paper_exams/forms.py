"""The staff build, correct and grade a paper exam with these forms."""

from collections.abc import Sequence
from typing import Any

from wtforms import BooleanField, SelectMultipleField
from wtforms.validators import ValidationError

from webapp.exams.answer_entry.answer_table import ANSWER_LIMITS
from webapp.exams.design.blueprint import LARGEST_BLUEPRINT
from webapp.exams.design.building import replaceable
from webapp.exams.design.roster import MOST_STUDENTS, Student
from webapp.exams.exam import LARGEST_EXAM, Exam, Paper, Plan
from webapp.exams.points import counted
from webapp.exams.tasks import Part
from webapp.problems.generating import SEEDS
from webapp.store.courses import Course
from webapp.views.editing import EditingForm
from webapp.views.fields import (
    ChoiceField,
    LineField,
    PointsField,
    Required,
    UploadField,
    WholeNumberField,
)
from webapp.views.forms import Form

_EMAIL = {"inputmode": "email"}


def step_option(part: Part) -> str:
    """Name a step in a list to choose from."""
    return f"{part.label} {part.title} ({counted(part.points)})"


class BlueprintFileForm(Form):
    blueprint = UploadField("A saved blueprint", largest=LARGEST_BLUEPRINT, accept=".toml")


class ExamFileForm(Form):
    exam = UploadField("The exam", largest=LARGEST_EXAM, accept=".json,.zip")


class AnswersFileForm(Form):
    answers = UploadField(
        "The answers", largest=ANSWER_LIMITS.size, accept=".csv,.tsv,.txt,.xlsx,.ods"
    )
    replace = BooleanField("Replace answers that have been entered already")


class OrderForm(Form):
    """It says which papers to build from a blueprint, besides those of the roster."""

    count = WholeNumberField("Unnamed papers", least=0, most=MOST_STUDENTS)
    versions = WholeNumberField(
        "Versions",
        least=1,
        most=MOST_STUDENTS,
        description="Leave it empty to make every paper different.",
    )
    seed = WholeNumberField(
        "Seed", least=0, most=SEEDS - 1, description="Leave it empty for a new, secret one."
    )
    avoid = SelectMultipleField("Repeat no problem of", coerce=int, validate_choice=False)
    students_of = ChoiceField(
        "Or the students of a course",
        default="",
        description="The exam then belongs to that course, and its staff can open it.",
    )

    def __init__(self, *args: Any, taught: Sequence[Course], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.students_of.choices = {"": "No course"} | {str(c.id): c.title for c in taught}


class LatePapersForm(Form):
    id = LineField("Id")
    name = LineField("Name")
    email = LineField("Email", render_kw=_EMAIL)
    spares = WholeNumberField("Unnamed papers", least=0, most=MOST_STUDENTS)

    def validate_id(self, field: LineField) -> None:
        if not field.data and (self.name.data or self.email.data):
            raise ValidationError("Enter both the student’s id and their name.")

    def validate_name(self, field: LineField) -> None:
        if not field.data and self.id.data:
            raise ValidationError("Enter both the student’s id and their name.")

    def student(self) -> Student | None:
        return Student(id=self.id.data, name=self.name.data) if self.id.data else None


class StudentDetailsForm(EditingForm):
    id = LineField("Id", [Required()])
    name = LineField("Name", [Required()])
    email = LineField("Email", render_kw=_EMAIL)


class ReplaceForm(Form):
    question = ChoiceField("Generate again", default="")

    def __init__(self, *args: Any, plan: Plan, paper: Paper, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.question.choices = {"": "The whole paper"} | {
            str(number): f"Question {number}: {question.heading}"
            for number, question in replaceable(plan, paper).items()
        }


class ShareForm(EditingForm):
    # The view answers 404 for another course, as for any id that is not the user's.
    course = ChoiceField("Course", validate_choice=False)

    def __init__(self, *args: Any, taught: Sequence[Course], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.course.choices = {"": "None: only me"} | {str(c.id): c.title for c in taught}


class PaperAdjustmentForm(Form):
    whom = LineField("Student id or paper code", [Required()])
    points = PointsField("Points, ±", [Required()])
    reason = LineField("Reason, for the feedback", [Required()])
    who = LineField("Your name", [Required()])


class DropForm(Form):
    step = ChoiceField("Step")
    reason = LineField("Reason, for the feedback", [Required()])
    who = LineField("Your name", [Required()])

    def __init__(self, *args: Any, plan: Plan, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.step.choices = {
            part.label: step_option(part) for parts in plan.parts for part in parts
        }


class WriterForm(Form):
    """It says who wrote the answers on a paper. `meta` has the `exam`."""

    student = LineField("Student id", [Required()])
    name = LineField("Name, if not on the roster")

    def validate_student(self, field: LineField) -> None:
        # Where there is a roster, an id that is not on it is more likely mistyped than new.
        exam: Exam = self.meta.exam
        if field.data and exam.students and not (exam.student(field.data) or self.name.data):
            raise ValidationError(
                f"“{field.data[:40]}” is not on the roster. If the id is right, enter the name too."
            )

    def writer(self) -> Student | None:
        if not self.student.data:
            return None
        exam: Exam = self.meta.exam
        return exam.student(self.student.data) or Student(id=self.student.data, name=self.name.data)


class OpenPaperForm(WriterForm):
    paper = LineField(
        "Paper code or student id", [Required()], id="next-paper", render_kw={"spellcheck": "false"}
    )
    student = LineField("Id, if another student wrote it")
