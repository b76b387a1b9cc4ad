"""The project as an attempt's base configures it, so that a patch cannot choose its judges."""

import os
from functools import partial
from pathlib import Path

from ladder_core.config.loader import find_table
from ladder_core.errors import UsageError
from ladder_core.git.repository import Repository, git
from ladder_core.project import Project, config_at, project_in


def project_at_base(repository: Repository, base: str, folder: Path) -> Project:
    """The nearest project at or above `folder`; the work tree's only if the base has none."""
    if not folder.resolve().is_relative_to(repository.root):
        raise UsageError(f"{folder} is outside {repository.root}.", "Name a folder inside it.")
    here = folder.resolve().relative_to(repository.root)
    try:
        for prefix in (here, *here.parents):
            if found := find_table(partial(_read, repository, base), prefix.as_posix()):
                return Project(repository, config_at(repository, base, *found))
    except UsageError as error:
        raise UsageError(
            f"In the base commit, {base[:10]}, {error.cause}",
            f"{error.cure} The change counts once it is in the base.",
        ) from None
    return project_in(repository, folder)


def _read(repository: Repository, commit: str, path: str) -> bytes | None:
    request = os.fsencode(f"{commit}:{path}\n")
    answer = git(repository, "cat-file", "--batch", "--follow-symlinks", stdin=request)
    heading, _, content = answer.partition(b"\n")
    found = heading.split()[1:2] == [b"blob"] and not heading.endswith(b" missing")
    return content[:-1] if found else None
