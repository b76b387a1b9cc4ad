"""What each fork of the resident gate would otherwise load or build again. No project is read."""

import contextlib
import importlib

from ladder_app.cli.dispatch import command_for
from ladder_core.adapters.registry import ADAPTERS
from ladder_core.codec import decode
from ladder_core.config.loader import build_config
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.documents.attempt_records import AttemptRecord
from ladder_core.gate.recent_runs import RecentRuns
from ladder_core.gate.sightings import Sighting
from ladder_core.model.coverage import Coverage
from ladder_core.model.outcomes import Baseline
from ladder_core.model.plans import Plan
from ladder_core.toolchain.manifests import manifests_among
from ladder_core.toolchain.probes import KeptProbe
from ladder_core.trial.reuse import KeptResult

_MODULES = (
    *("ladder_app.agents.hook", "ladder_app.agents.turns", "ladder_app.agents.wake"),
    *("ladder_core.adapters.python.selection.stages", "ladder_core.toolchain.installed"),
    *("rich.console", "rich.text", "encodings.utf_8_sig"),
)


def preload() -> None:
    for name in _MODULES:
        importlib.import_module(name)
    list(ADAPTERS.values())
    command_for(("check",)).commands["check"].make_context("check", [])
    manifests_among(["pyproject.toml"])
    # Pydantic builds each validator on first use.
    build_config("ladder.toml", {"checks": [{"name": "check", "command": "pytest"}]}, [])
    for document in (AttemptDocument, AttemptRecord):
        document.model_rebuild()
    for kind in (Plan, Baseline, KeptResult, RecentRuns, Coverage, Sighting, KeptProbe):
        with contextlib.suppress(ValueError):
            decode(kind, "null")
