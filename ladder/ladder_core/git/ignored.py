"""Sorting untracked files: tools' caches, build output and environments, and people's settings."""

import re
from pathlib import Path

from ladder_core.git.repository import Repository

# A copy keeps its own between runs: each notices a changed file by its new time stamp.
KEPT_CACHES = frozenset({"__pycache__", ".mypy_cache", ".ruff_cache", ".tox", ".nox"})
# The same, for a name that is a tool's only beside this file.
KEPT_BUILD_OUTPUT = {"target": "Cargo.toml"}
CACHES = KEPT_CACHES | {".pytest_cache", ".hypothesis", ".dmypy.json", ".eslintcache", ".coverage"}
VENV_NAMES = (".venv", "venv", "env", ".env")
_SETTINGS = re.compile(r"^\.|(\.toml|\.ini|\.cfg|rc|config.*\.json)$|\.config\.")


def is_kept(folder: Path) -> bool:
    """Whether each scratch copy has its own, which is neither copied in nor cleaned away."""
    beside = KEPT_BUILD_OUTPUT.get(folder.name)
    return folder.name in KEPT_CACHES or (beside is not None and folder.with_name(beside).exists())


def never_source(repository: Repository) -> list[str]:
    """Patterns for untracked files that are no part of a patch, even where nothing ignores them."""
    root = repository.root
    venvs = [f"/{name}" for name in VENV_NAMES if is_venv(root / name)]
    built = [f"/{name}/" for name in KEPT_BUILD_OUTPUT if is_kept(root / name)]
    # CI jobs often keep their cache folders inside the checkout.
    own = (repository.caller.scratch, repository.state)
    inside = [f"/{folder.relative_to(root)}" for folder in own if root in folder.parents]
    return [*sorted(CACHES), ".venv", "node_modules", *venvs, *built, *inside]


def is_settings(path: str) -> bool:
    """Whether an ignored file is likelier a person's than a program's."""
    return _SETTINGS.search(path.rpartition("/")[2]) is not None


def is_venv(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").is_file() or (folder / "conda-meta").is_dir()
