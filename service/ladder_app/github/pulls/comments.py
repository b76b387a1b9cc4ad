"""The App's comments, posted only when there is news. Others' words go through `escape`."""

from dataclasses import replace

from ladder_app.github.api.errors import RequestRefused
from ladder_app.github.app import InstalledRepository
from ladder_app.reviews.commands import Reasons
from ladder_core.config.validation import nearest
from ladder_core.digests import digest
from ladder_core.reports.markdown import escape
from ladder_core.store.locks import require_locks
from ladder_core.store.pulls import PullRecord, Rejection, UnclearDecision, save_pull
from ladder_core.text import shorten

MEASURING = "Ladder is measuring. Its report on this pull request will be updated when it is done."
REFRESHING = "Ladder is updating its report in this conversation."
_HOW = "Add a `ladder:REASON` label, or comment `/ladder reject REASON [note]`."
_LISTED = 20


def say(
    repository: InstalledRepository,
    record: PullRecord,
    marker: str,
    text: str,
    *,
    asked: bool = False,
) -> PullRecord:
    """Words that someone has deleted are posted again only if they are `asked` for."""
    if record.said.get(marker) == digest(text) and not asked:
        return record
    require_locks()
    try:
        repository.remote.put_comment(record.number, marker, text)
    except RequestRefused as error:
        if error.status == 403 and "locked" in error.cause:
            return record  # Its conversation was closed on purpose.
        raise
    record = replace(record, said={**record.said, marker: digest(text)})
    save_pull(repository.records, record)
    return record


def rejections_text(record: PullRecord, reasons: Reasons, *, configured: bool) -> str:
    shown = [rejection for rejection in record.rejections if rejection.is_declared][-_LISTED:]
    asking = [each for each in shown if each.awaits_reason and not record.unclear][-1:]
    parts = [
        "\n".join(
            f"- {_line(rejection, record, reasons)}"
            for rejection in shown
            if rejection not in asking
        )
    ]
    for rejection in asking:
        commit = rejection.commit[:7]
        how = _HOW if len(record.rejections) == 1 else f"Comment `/ladder reject REASON {commit}`."
        parts += [f"**Why was {commit} rejected?** {how}", _reasons(reasons)]
    if record.unclear:
        parts.append(_which_commit(record.unclear, record))
    if shown and not configured:
        parts.append("Rejections join the corpus once the default branch has a `ladder.toml`.")
    return "\n\n".join(filter(None, parts)) or "This pull request has no rejection."


def unknown_reason_text(words: str, reasons: Reasons) -> str:
    opening = "A rejection needs a reason."
    if words:
        word = shorten(words.split()[0], 50)
        guess = escape(nearest(word, reasons.all))
        opening = f"Ladder does not know the reason “{escape(word)}”. The nearest is {guess}."
    return f"{opening} {_HOW}\n\n{_reasons(reasons)}"


def usage_text(verb: str, reasons: Reasons) -> str:
    unknown = f"Ladder has no command “{escape(shorten(verb, 50))}”.\n\n" if verb != "help" else ""
    return (
        f"{unknown}| Command | What it does |\n| --- | --- |\n"
        "| `/ladder reject REASON [COMMIT] [note]` | Says why a commit was rejected |\n"
        "| `/ladder retract [COMMIT]` | Withdraws a rejection |\n"
        "| `/ladder report` | Posts the latest report here |\n"
        "| `/ladder measure` | Measures now, then posts the report here |\n\n"
        f"{_reasons(reasons)}"
    )


def _which_commit(unclear: UnclearDecision, record: PullRecord) -> str:
    what = f"reason {escape(unclear.reason)}" if unclear.reason else "retraction"
    command = f"/ladder reject {unclear.reason}" if unclear.reason else "/ladder retract"
    lines = [
        f"**Which commit is {escape(unclear.by)}'s {what} for?** It has no effect until someone "
        f"comments `{command} COMMIT`.\n"
    ]
    for commit in unclear.commits[-_LISTED:]:
        rejection = record.rejection_of(commit)
        facts = ["the newest commit"] if commit == record.head else []
        if rejection and rejection.objections:
            first = rejection.objections[0]
            facts.append(f"{first.name.lower()}, by {escape(first.by)}")
        lines.append(
            f"- `{command} {commit[:7]}` for {commit[:7]}: {'; '.join(facts) or 'earlier'}"
        )
    return "\n".join(lines).strip()


def _reasons(reasons: Reasons) -> str:
    defects, others = (", ".join(map(escape, group)) for group in (reasons.defects, reasons.others))
    return f"Defects: {defects}.\n\nNot defects: {others}."


def _line(rejection: Rejection, record: PullRecord, reasons: Reasons) -> str:
    commit = rejection.commit[:7]
    if rejection.withdrawn:
        return f"The rejection of {commit} is withdrawn: {escape(rejection.withdrawn)}."
    if rejection.trouble:
        return f"{commit} cannot join the corpus: {rejection.trouble}."
    if rejection.reason is None:
        return f"{commit} has no reason yet."
    note = f" (“{escape(shorten(rejection.note, 300))}”)" if rejection.note else ""
    said = (
        f"{commit} is recorded as **{escape(rejection.reason)}**, by {escape(rejection.by)}{note}."
    )
    if rejection.reason not in reasons.defects:
        return f"{said} That reason is not a defect, so no catch rate counts it."
    waiting = "The checks are being run on it." if rejection.seed else ""
    return f"{said} {escape(record.catches.get(rejection.commit, waiting))}".strip()
