"""A project: a repository, its configuration, and where Ladder may run things for it."""

import posixpath
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ladder_core.caller import THIS_PROCESS, Caller
from ladder_core.config.loader import build_config, find_table
from ladder_core.config.package_imports import packages_of
from ladder_core.config.schema import Config
from ladder_core.config.workspaces import MANIFESTS
from ladder_core.digests import digest
from ladder_core.errors import NoConfiguration, UsageError
from ladder_core.git.ignored import never_source
from ladder_core.git.repository import Repository, fields, git, head, open_repository
from ladder_core.git.trees import checked_out_entries, entries, read_blobs, read_file
from ladder_core.process.sandbox import Sandbox


@dataclass(frozen=True)
class Project:
    repository: Repository
    config: Config
    sandbox: Sandbox | None = None
    scratch: Path | None = None  # For scratch copies, in place of the caller's folder.
    patient: bool = False  # Limits leave out time spent waiting for a core.

    @property
    def caller(self) -> Caller:
        return self.repository.caller

    @property
    def scratch_folder(self) -> Path:
        return self.scratch or self.caller.scratch

    @property
    def folder(self) -> Path:
        return self.repository.root / self.config.prefix

    @property
    def state(self) -> Path:
        if self.config.prefix == ".":
            return self.repository.state
        return self.repository.state / "projects" / digest(self.config.prefix)


def open_project(folder: Path, caller: Caller = THIS_PROCESS) -> Project:
    """The project configured in `folder` or the nearest folder above, as the work tree has it."""
    return project_in(open_repository(folder, caller), folder)


def project_in(repository: Repository, folder: Path) -> Project:
    commit = head(repository)

    def read(path: str) -> bytes | None:
        file = repository.root / path
        return file.read_bytes() if file.is_file() else None

    here = folder.resolve().relative_to(repository.root)
    for prefix in (here, *here.parents):
        if found := find_table(read, prefix.as_posix()):
            files = work_tree_files(repository)
            packages = packages_of(repository, commit, read, files, prefix.as_posix())
            return Project(repository, build_config(*found, files, packages))
    raise NoConfiguration(
        f"There is no ladder.toml in {folder.resolve()} or above it in the repository.",
        "Run `ladder init` to write one.",
    )


def load_project_at(
    repository: Repository,
    commit: str,
    sandbox: Sandbox | None = None,
    scratch: Path | None = None,
) -> Project:
    """The project as a commit configures it, whatever the work tree says."""
    found = find_table(partial(read_file, repository, commit), ".")
    if found is None:
        raise UsageError(
            f"Commit {commit[:12]} has no ladder.toml.",
            "Run `ladder init` in a clone, then commit the file and push it.",
        )
    config = config_at(repository, commit, *found)
    return Project(repository, config, sandbox, scratch)


def config_at(repository: Repository, commit: str, file: str, table: dict[str, Any]) -> Config:
    """The `table` of a commit's `file`, with that commit's files and workspace."""
    files = checked_out_entries(repository, commit)
    names = [path for path in files if path.rpartition("/")[2] in MANIFESTS and files[path].is_file]
    blobs = read_blobs(repository, [files[name].blob for name in names]) if names else []
    read = dict(zip(names, blobs, strict=True)).get
    packages = packages_of(repository, commit, read, files, posixpath.dirname(file) or ".")
    return build_config(file, table, entries(repository, commit), packages)


def work_tree_files(repository: Repository) -> list[str]:
    """Tracked files, and untracked ones that are not ignored."""
    excludes = [f"--exclude={pattern}" for pattern in never_source(repository)]
    listing = ("ls-files", "--cached", "--others", "--exclude-standard", "-z")
    return fields(git(repository, *listing, *excludes))
