"""Sorting the ignored files that checks see: a person's settings, and what a program wrote."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ladder_core.git.ignored import is_settings
from ladder_core.git.repository import Repository, git, line
from ladder_core.git.trees import read_files
from ladder_core.paths import is_code, matches
from ladder_core.toolchain.environment import Environment

# Installing a project writes these anew, from its manifest and from git.
_OF_AN_INSTALL = ("*.egg-info/", "_version.py", "__version__.py", "version.py")
_RUN_AS_WRITTEN = re.compile(r"\.(pyi?|[cm]?[jt]sx?|vue|md|rst)$")


def generated_files(environment: Environment) -> dict[str, float]:
    """The ignored files that a program may have made from the work tree, and when."""
    extras = environment.extras
    submodules = tuple(f"{name}/" for name in extras.submodules)
    written = {
        name: _written_at(file)
        for name, file in extras.copies.items()
        if not (is_settings(name) or name.startswith(submodules) or matches(name, _OF_AN_INSTALL))
    }
    # A large folder is given to a check whole, so it counts as one file.
    for name, mount in extras.mounts.items():
        written[name] = max(map(_written_at, mount.source.rglob("*")), default=0)
    return written


def without(environment: Environment, names: Collection[str]) -> Environment:
    """The same, but its copies lack these `generated_files`."""
    extras = environment.extras
    copies = {name: file for name, file in extras.copies.items() if name not in names}
    mounts = {name: mount for name, mount in extras.mounts.items() if name not in names}
    return replace(environment, extras=replace(extras, copies=copies, mounts=mounts))


def edits_in_work_tree(
    repository: Repository, base: str, touched: Sequence[str]
) -> dict[str, float]:
    """Those of `touched` that are not as on the base here, and when each was last written."""
    on_base, edits = read_files(repository, base, touched), {}
    for name in touched:
        file = repository.root / name
        if file.is_file() and not file.is_symlink():
            was = on_base.get(name)
            if was is None or len(was) != file.stat().st_size or was != file.read_bytes():
                edits[name] = _written_at(file)
        elif name in on_base or file.is_symlink():
            # All that is known of a deletion is when its folder last changed.
            edits[name] = next(filter(None, map(_written_at, (file, *file.parents))))
    return edits


def built_from(generated: Collection[str], sources: Collection[str]) -> set[str]:
    """Code that is named after one of `sources`, as `api_pb2.py` is after `api.proto`."""
    stems = {_words(source)[:-1] for source in sources if not _RUN_AS_WRITTEN.search(source)}
    names = [f" {' '.join(stem)} " for stem in stems if stem]
    return {
        file
        for file in filter(is_code, generated)
        if any(name in f" {' '.join(_words(file)[:-1])} ".replace(" lib", " ") for name in names)
    }


def committed_at(repository: Repository, commit: str) -> float:
    return float(line(git(repository, "log", "-1", "--no-show-signature", "--format=%ct", commit)))


def _words(path: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", PurePosixPath(path).name.lower()))


def _written_at(file: Path) -> float:
    """Zero if it has gone."""
    try:
        return os.lstat(file).st_mtime
    except OSError:
        return 0
