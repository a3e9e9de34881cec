"""A form that calls a decision: check the fields, preview, write, and say what happened."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from ledger.errors import BadFile, Refusal, Unproven
from ledger.office import Action, Decision, Receipt
from ledger.projections import View
from web.desk.fields import Files, Form
from web.desk.visit import Answer, Notice, Visit

CHANGED_MEANWHILE = (
    "Someone changed this after you opened the page, so nothing was recorded. "
    "Check how it stands now. If you still want your change, send the form again."
)
PREVIEW_DIFFERS = "The form or the ledger has changed since the last preview, so nothing was recorded. Check it again."


def decision_page(
    visit: Visit,
    form: Form,
    decide: Callable[[Action], Decision],
    *,
    then: str | Callable[[Receipt], str],
    title: str,
    button: str,
    intro: str = "",
    warning: str = "",
    preview: bool = False,
    about: Callable[[View], object] | None = None,
    before: Callable[[], None] = lambda: None,
    template: str = "form.html",
    **values: Any,
) -> Answer:
    """Shows the form or, if it was sent and is in order, records the decision and goes on to `then`.

    `warning` says what cannot be undone. With `preview`, the person first sees a dry run, and the decision is recorded
    only if it would still do the same. `about` gives what the form would overwrite, and the form is refused if that has
    changed since it was shown. `before` is called just before the decision is recorded.
    A template of the page's own extends form.html, and gets the other `values`.
    Among them, `back` is where "Go back" leads if not to `then`, and `carried` is a dict of hidden fields.
    """

    def unless_changed(action: Action) -> Decision:
        if about and (seen := visit.typed.get("seen")) and seen != _digest(about(action)):
            raise Refusal(CHANGED_MEANWHILE)
        yield from decide(action)

    outcome, previewed, seen = None, "", visit.typed.get("seen")
    if visit.filled(form):
        with refusals_beside(form):
            if preview:
                outcome = visit.write(unless_changed, dry_run=True)
                previewed = _digest_of_preview(form, outcome)
            if not preview or visit.typed.get("previewed") == previewed:
                outcome = None
                before()
                receipt = visit.write(unless_changed)
                address = then(receipt) if callable(then) else then
                return visit.done(address, *receipt.notes, warnings=receipt.warnings)
            if visit.typed.get("previewed"):
                visit.notices.append(Notice("warning", PREVIEW_DIFFERS))
    # A form that comes back for another reason must still be refused for a change of which the person was not told.
    if about and (not seen or CHANGED_MEANWHILE in form.form_errors):
        seen = _digest(about(visit.view))
    return visit.show(
        template,
        form=form,
        title=title,
        intro=intro,
        warning=warning,
        button="Preview" if preview and not outcome else button,
        outcome=outcome,
        carried={**values.pop("carried", {}), "seen": seen, "previewed": outcome and previewed},
        back=values.pop("back", then if isinstance(then, str) else None),
        **values,
    )


@contextmanager
def refusals_beside(form: Form) -> Iterator[None]:
    """Puts a refusal beside the field that the form names for its cause, and otherwise above the form."""
    try:
        yield
    except (Refusal, BadFile, Unproven) as error:
        files = [field.name for field in form if isinstance(field, Files) and isinstance(error, BadFile)]
        name = form.causes.get(error.cause or "") or next(iter(files), "")
        if name in form:
            form[name].errors = [*form[name].errors, str(error)]
        else:
            form.form_errors.append(str(error))


def _digest_of_preview(form: Form, outcome: Receipt) -> str:
    contents = [_digest(upload.data) for field in form if isinstance(field, Files) for upload in field.data]
    moved = [
        (player.id, player.before, player.after) for diff in getattr(outcome, "moved", ()) for player in diff.players
    ]
    return _digest((form.data, contents, outcome.notes, outcome.warnings, moved))


def _digest(value: object) -> str:
    return sha256(value if isinstance(value, bytes) else repr(value).encode()).hexdigest()
