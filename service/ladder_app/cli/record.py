"""`ladder record`: make a key, and save a measurement signed with it."""

from pathlib import Path
from typing import Annotated

import typer

from ladder_app.cli.common import HERE, Directory, Json, answer
from ladder_core.documents.records import SavedDocument
from ladder_core.errors import UsageError
from ladder_core.files import write_atomically
from ladder_core.project import open_project
from ladder_core.signing.envelope import seal
from ladder_core.signing.keys import key_id, load_private_key, make_keys
from ladder_core.signing.record import make_record
from ladder_core.store.database import local_records
from ladder_core.store.measurements import load_measurement
from ladder_core.store.plans import plan_of_measurement

app = typer.Typer(help="Sign a measurement, for `ladder verify`.", no_args_is_help=True)


@app.command()
def keygen(
    file: Annotated[
        Path, typer.Argument(help="For the private key; FILE.pub gets the public one.")
    ],
    directory: Directory = HERE,
    as_json: Json = False,
) -> None:
    """Make an Ed25519 key pair."""
    public, name = make_keys(directory / file)
    words = f"Wrote key {name[:16]}. Keep {directory / file} secret, and share {public}."
    answer(SavedDocument(file=str(public), key_id=name), words, as_json)


@app.command()
def save(
    file: Annotated[Path, typer.Argument(help="Where to write the record.")],
    key: Annotated[Path, typer.Option(metavar="FILE", help="The private key.")],
    measurement: Annotated[
        str | None, typer.Option(metavar="ID", help="Its id, or the start. Default: the latest.")
    ] = None,
    directory: Directory = HERE,
    as_json: Json = False,
) -> None:
    """Save a measurement with its raw runs, toolchain, screens and report, signed."""
    secret, path = load_private_key(directory / key), directory / file
    if path.exists():
        raise UsageError(f"{path} exists, and a record is never overwritten.", "Name a new file.")
    records = local_records(open_project(directory))
    found = load_measurement(records, measurement)
    if (plan := plan_of_measurement(records, found.id)) is None:
        raise UsageError(
            f"No plan was made from measurement {found.id}, so its report is not whole.",
            "`ladder plan` makes one from the latest measurement, or says why it cannot.",
        )
    write_atomically(path, seal(make_record(found, plan), secret))
    name = key_id(secret.public_key())
    words = f"Wrote measurement {found.id} to {path}, signed by key {name[:16]}."
    answer(SavedDocument(file=str(path), key_id=name, measurement=found.id), words, as_json)
