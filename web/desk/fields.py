"""The fields of the desk's forms. Each is required unless it is `optional`, and its `data` is None when it is empty."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

import wtforms
from wtforms import ValidationError, validators, widgets

from ledger.common.text import MAX_NAME, MAX_REASON, clean
from ledger.errors import Refusal
from ledger.office import MAX_EVIDENCE_BYTES, MAX_EVIDENCE_FILES
from web.desk.bodies import MEGABYTE, UPLOAD_LIMITS

LARGEST_NUMBER = 10**12


class Form(wtforms.Form):
    """`causes` names the field beside which a refusal is shown, by the refusal's cause."""

    causes: ClassVar[Mapping[str, str]] = {}


class _Field(wtforms.Field):
    data: Any
    missing = "Fill this in."
    unreadable = ""

    def __init__(self, label: str, hint: str = "", *, optional: bool = False, **options: Any) -> None:
        presence = validators.Optional() if optional else validators.InputRequired(self.missing)
        super().__init__(label, [presence, *options.pop("validators", ())], description=hint, **options)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        if any(value.strip() for value in valuelist):
            try:
                super().process_formdata(valuelist)
            except (ValueError, Refusal) as error:
                raise ValueError(self.unreadable or str(error)) from error
        else:
            # Spaces alone are nothing.
            self.raw_data = []


class Text(_Field, wtforms.StringField):
    """One line."""

    limit = MAX_NAME

    def pre_validate(self, form: Any) -> None:
        if self.data:
            try:
                clean(self.data, "text", self.limit)
            except Refusal as error:
                raise ValidationError(str(error)) from error
            self.data = self.data.strip()


class LongText(Text):
    """A reason, or grounds."""

    limit = MAX_REASON
    widget: Any = widgets.TextArea()


class Email(Text):
    widget: Any = widgets.EmailInput()


class Password(_Field, wtforms.PasswordField):
    """Its name must end in `password`, so that no page ever gives it back."""


class Day(_Field, wtforms.DateField):
    unreadable = "Give a date, such as 2027-03-31."

    def pre_validate(self, form: Any) -> None:
        # A browser turns the year 26 into 0026.
        if self.data and self.data.year < 1000:
            raise ValidationError("Give the year in full, such as 2027.")


class Number(_Field, wtforms.IntegerField):
    """A whole number."""

    unreadable = "Give a whole number."

    def pre_validate(self, form: Any) -> None:
        if self.data and abs(self.data) > LARGEST_NUMBER:
            raise ValidationError("This number is too large.")


class Amount(_Field, wtforms.DecimalField):
    """A `Decimal` from 0 up, such as a fee."""

    unreadable = "Give a number with up to two decimals, such as 1.50."
    widget: Any = widgets.TextInput()

    def process_formdata(self, valuelist: list[Any]) -> None:
        if any(value.strip() and not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,2})?", value.strip()) for value in valuelist):
            self.data = None
            raise ValueError(self.unreadable)
        super().process_formdata(valuelist)


class Choice(_Field, wtforms.SelectField):
    """One of `choices`, a dict of values and their labels. Set it on the form if it depends on the ledger."""

    missing = "Choose one."

    def pre_validate(self, form: Any) -> None:
        if self.data is not None and self.data not in map(self.coerce, self.choices or ()):
            raise ValidationError("This is not one of the choices now. Choose again.")


class Radios(Choice):
    """As `Choice`, with all the choices in view."""

    option_widget: Any = widgets.RadioInput()


class Ticks(wtforms.SelectMultipleField):
    """Any number of `choices`, as a list."""

    data: Any
    option_widget: Any = widgets.CheckboxInput()

    def __init__(self, label: str, hint: str = "", **options: Any) -> None:
        options["invalid_choice_message"] = "Something that you ticked is not one of the choices now. Choose again."
        super().__init__(label, description=hint, **options)


class Tick(wtforms.BooleanField):
    def __init__(self, label: str, hint: str = "", **options: Any) -> None:
        super().__init__(label, description=hint, **options)


class Files(wtforms.MultipleFileField):
    """A list of `Upload`s. They stay with the form while it is previewed or refused, and need not be chosen again."""

    data: Any
    limits = UPLOAD_LIMITS

    def __init__(self, label: str, hint: str = "", *, optional: bool = False, several: bool = True, **options: Any):
        super().__init__(label, description=hint, widget=widgets.FileInput(multiple=several), **options)
        self.flags.optional, self.several = optional, several

    def pre_validate(self, form: Any) -> None:
        if not self.data and not self.flags.optional:
            raise ValidationError("Choose a file.")
        if self.data[1:] and not self.several:
            raise ValidationError("Choose one file only.")


class Evidence(Files):
    limits = f"Up to {MAX_EVIDENCE_FILES} files, and {MAX_EVIDENCE_BYTES // MEGABYTE} MB in all."

    def __init__(self, label: str, hint: str = "", **options: Any) -> None:
        super().__init__(label, hint, optional=True, **options)
        # The templates tell a field of files by this.
        self.type = "Files"


class OptionalReason(Form):
    reason = LongText("Reason", optional=True)
