"""What an attempt does to Ladder's own store, and what the user should know of that."""

import os
from collections.abc import Iterator
from contextlib import suppress

from ladder_core.git.repository import Repository
from ladder_core.git.trees import describe_patch
from ladder_core.model.notices import Notice
from ladder_core.scratch.pruning import MAX_STORE_BYTES, prune_to_size
from ladder_core.text import some

_LARGE_FILE_BYTES = 20 * 2**20
_WORTH_PRUNING_BYTES = 2**20  # Smaller attempts wait for the daily pruning.


def tidy_after(repository: Repository, base: str, tree: str) -> Iterator[Notice]:
    """For a user's own clone."""
    sizes = {}
    for path in describe_patch(repository, base, tree).touched:
        with suppress(OSError):
            sizes[path] = os.lstat(repository.root / path).st_size
    if sum(sizes.values()) >= _WORTH_PRUNING_BYTES:
        with suppress(OSError):
            prune_to_size(repository, tree)
    large = {path: size for path, size in sizes.items() if size >= _LARGE_FILE_BYTES}
    if large:
        named = some([f"{path} ({size // 2**20:,} MB)" for path, size in large.items()])
        yield Notice(
            "large_file",
            f"The attempt includes {named}. Ladder stores each version, and drops old ones beyond "
            f"{MAX_STORE_BYTES // 2**20} MB. Add to .gitignore what you will not commit.",
        )
    if repository.read_only_state:
        yield Notice(
            "not_recorded",
            f"{repository.read_only_state} is read-only, so plans will not learn from this "
            "attempt. Set LADDER_STATE_DIR to a folder that you can write.",
        )
