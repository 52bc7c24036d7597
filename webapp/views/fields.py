"""The ordinary forms are made of these WTForms fields, which read values as people type them."""

import re
import unicodedata
from datetime import date
from typing import Any, ClassVar

from wtforms import Field, PasswordField, SelectField, StringField, TextAreaField
from wtforms.form import BaseForm
from wtforms.validators import Length, StopValidation, ValidationError
from wtforms.widgets import DateInput, DateTimeLocalInput, FileInput

from webapp.assignments.zones import as_typed, read_date, read_time, read_zone
from webapp.errors import BadInput
from webapp.exams.design.blueprint import LONGEST_LINE
from webapp.exams.points import read_amount, show
from webapp.views.exchange import uploaded


class Required:
    """This refuses an empty field. WTForms' own two would refuse a 0, or let spaces pass."""

    field_flags: ClassVar[dict[str, bool]] = {"required": True}

    def __init__(self, message: str = "Fill in this field.") -> None:
        self.message = message

    def __call__(self, form: BaseForm, field: Field) -> None:
        if field.process_errors:
            raise StopValidation
        if field.data in (None, ""):
            raise StopValidation(self.message)


class TypedField(StringField):
    """A subclass says how its value is read from text, and how it is shown as text."""

    data: Any
    empty: ClassVar[Any] = None  # the value of a field that is left empty

    def read(self, text: str) -> Any:
        """Return the value of a text that is not empty, or raise `BadInput`."""
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return str(value)

    @property
    def text(self) -> str:
        """Return what was typed, or else the value that the field started with."""
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else self.show(self.data)

    def process_data(self, value: Any) -> None:
        self.data = self.empty if value is None else value

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = self.empty  # it stays so if the text is refused
            if text := valuelist[0].strip():
                self.data = self.read(text)

    def _value(self) -> str:
        return self.text


class LineField(TypedField):
    """The value is one line of text, with single spaces between its words."""

    empty = ""

    def read(self, text: str) -> str:
        line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
        if len(line) > LONGEST_LINE:
            raise BadInput(f"Use at most {LONGEST_LINE} characters.")
        return line


class LongTextField(TextAreaField):
    """The value may have several lines. A browser sends each line break as two characters."""

    data: str

    def __init__(self, label: str, *, longest: int, **options: Any) -> None:
        length = Length(max=longest, message=f"Use at most {longest:,} characters.")
        filters = [lambda text: (text or "").replace("\r\n", "\n")]
        super().__init__(label, [length], filters=filters, **options)


class WholeNumberField(TypedField):
    def __init__(
        self, label: str, *, least: int, most: int, unit: str = "", **options: Any
    ) -> None:
        super().__init__(label, render_kw={"inputmode": "numeric"}, **options)
        self.least, self.most, self.unit = least, most, unit

    def read(self, text: str) -> int:
        text = text.removesuffix(self.unit).strip()
        # The length is checked first, since Python refuses to convert a very long number.
        if text.isdecimal() and len(text) < 20 and self.least <= int(text) <= self.most:
            return int(text)
        raise BadInput(f"“{text[:40]}” is not a whole number from {self.least} to {self.most:,}.")


class PointsField(TypedField):
    def read(self, text: str) -> float:
        return read_amount(text)

    def show(self, value: float) -> str:
        return show(value)


class PercentField(PointsField):
    def read(self, text: str) -> float:
        message = f"“{text[:40]}” is not a percentage from 0 to 100."
        try:
            percent = read_amount(text.removesuffix("%").strip())
        except BadInput:
            raise BadInput(message) from None
        if not 0 <= percent <= 100:
            raise BadInput(message)
        return percent


class TimeField(TypedField):
    """The value is in seconds since 1970. The form's `meta` names the time `zone`."""

    widget = DateTimeLocalInput()

    def read(self, text: str) -> float | None:
        return read_time(text, self.meta.zone)

    def show(self, value: float) -> str:
        return as_typed(value, self.meta.zone)


class DateField(TypedField):
    widget = DateInput()

    def read(self, text: str) -> date:
        return read_date(text)


class ZoneField(TypedField):
    def read(self, text: str) -> str:
        return read_zone(text)


class ChoiceField(SelectField):
    def __init__(self, label: str, **options: Any) -> None:
        message = "Choose one from the list. If yours is missing, reload the page."
        super().__init__(
            label, invalid_choice_message=message, invalid_value_message=message, **options
        )

    @property
    def text(self) -> str:
        return "" if self.data is None else str(self.data)


class SecretField(PasswordField):
    """The value is a password. Keyboards differ in how they compose an accent, so it is in NFC."""

    data: str

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = unicodedata.normalize("NFC", valuelist[0]) if valuelist else ""


class UploadField(Field):
    """The value is a file's name and its content. The file's reader refuses one that is too big."""

    widget = FileInput()
    data: tuple[str, bytes]

    def __init__(self, label: str, *, largest: int, accept: str, **options: Any) -> None:
        super().__init__(label, render_kw={"accept": accept}, **options)
        self.largest = largest

    def pre_validate(self, form: BaseForm) -> None:
        if not (file := uploaded(self.name, self.largest)):
            raise ValidationError("Choose a file first.")
        self.data = file
