"""`ladder score`: a regression gate for one detector."""

from typing import Annotated

import typer

from ladder_app.cli.common import EXIT_STATUS, HERE, Directory, Json, console, print_json
from ladder_app.cli.corpus_options import MasterSeed, Seeds, Sources, chosen_sources
from ladder_app.cli.progress import progress_bar
from ladder_app.workflows.corpus import CorpusRequest
from ladder_app.workflows.score import ScoreRequest, score_detector
from ladder_core.documents.score import Metric
from ladder_core.project import open_project
from ladder_core.reports.score_text import score_outline
from ladder_core.reports.text import print_outline
from ladder_core.store.database import local_records

app = typer.Typer()

Floor = Annotated[
    float | None, typer.Option(metavar="X", min=0, max=1, help="Fail below this, from 0 to 1.")
]


@app.command()
def score(
    detector: Annotated[str, typer.Argument(help="A check's name, or a command in quotes.")],
    parser: Annotated[
        str | None, typer.Option(metavar="NAME", help="How to read it. Default: recognised.")
    ] = None,
    paths: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="The files it claims. Repeatable.")
    ] = None,
    build_command: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="Prints the detector's version.")
    ] = None,
    min_precision: Floor = None,
    min_recall: Floor = None,
    min_f1: Floor = None,
    known_failure: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A seed that must fail. Repeatable.")
    ] = None,
    seeds: Seeds = None,
    seed: MasterSeed = None,
    source: Sources = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", min=1, help="Runs at once. Default: all cores.")
    ] = None,
    directory: Directory = HERE,
    as_json: Json = False,
) -> None:
    """Score a detector on the corpus. Without a --min option, it must get every seed right."""
    project = open_project(directory)
    floors: dict[Metric, float | None] = {
        "precision": min_precision,
        "recall": min_recall,
        "f1": min_f1,
    }
    request = ScoreRequest(
        detector,
        parser,
        paths or (),
        build_command,
        {metric: floor for metric, floor in floors.items() if floor is not None},
        known_failure or (),
        CorpusRequest(seeds, seed, chosen_sources(source)),
        jobs,
    )
    with progress_bar() as progress:
        document = score_detector(project, local_records(project), request, progress)
    if as_json:
        print_json(document)
    else:
        print_outline(score_outline(document), console())
    raise typer.Exit(EXIT_STATUS[document.verdict])
