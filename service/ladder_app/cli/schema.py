"""`ladder schema`."""

import json
from typing import Annotated

import typer

from ladder_app.cli.common import HERE, Directory, Json, print_json
from ladder_core.config.validation import nearest
from ladder_core.documents.schemas import SchemasDocument, schemas
from ladder_core.errors import UsageError

app = typer.Typer()


@app.command()
def schema(
    name: Annotated[str | None, typer.Argument(help="Without it, the names are listed.")] = None,
    directory: Directory = HERE,
    as_json: Json = False,
) -> None:
    """Print the JSON Schema of a document."""
    known = schemas()
    if name is None and as_json:
        print_json(SchemasDocument(names=tuple(known)))
    elif name is None:
        print("\n".join(known))
    elif name in known:
        print(json.dumps(known[name], indent=2))
    else:
        raise UsageError(
            f"There is no document called {name!r}.",
            f"The nearest is `{nearest(name, known)}`; `ladder schema` lists them all.",
        )
