"""What the work tree has beyond a git tree, and a scratch copy therefore needs."""

import os
import posixpath
import re
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ladder_core.digests import digest
from ladder_core.git.file_walk import File, FileWalk
from ladder_core.git.ignored import is_settings, never_source
from ladder_core.git.nested import NestedRepository, read_nested
from ladder_core.git.repository import Repository, fields, git
from ladder_core.git.trees import absent_files
from ladder_core.git.work_tree import WorkTree, filtered_files, read_work_tree
from ladder_core.paths import folders_above, is_code, is_under

# A folder of data with more than either is mounted, where that can be done, and not copied.
MANY_FILES = 5000
MANY_BYTES = 200 * 2**20
MAX_CONFINED_BYTES = 2**30  # The service makes a new copy for each attempt.
_PLACEHOLDER = re.compile(r"(^|/)(\.[^/]*|README[^/]*)$")
# Codex's sandbox makes these for as long as a command runs, which must not void a head start.
_MOUNT_POINTS = (".agents", ".aws", ".codex")


@dataclass(frozen=True)
class Mount:
    source: Path
    in_git: tuple[str, ...]  # Its files that are not ignored, which a tree may lack.


@dataclass(frozen=True)
class Extras:
    """Paths are from the copy's root. Those that start with `../` are what links lead to."""

    copies: Mapping[str, Path]  # A path in the copy, and the file that it is a copy of.
    links: Mapping[str, str]  # A path in the copy, and where it points.
    empty_folders: tuple[str, ...]
    mounts: Mapping[str, Mount]
    repositories: Mapping[str, NestedRepository]
    submodules: tuple[str, ...]
    followed: frozenset[str]  # The places outside that the work tree's links lead to.
    absent: Mapping[str, str]  # The blob of each file that a sparse checkout leaves out.
    filtered: Mapping[str, str]  # The blob of each file that git stores through a filter.
    patterns: bytes  # A `.gitignore` for them all.
    stamp: str  # Changes when a copied file of code does.
    settings: str  # Changes when a copied file of settings does.
    everything: str  # Changes when any of them does.
    # What a copy still lacks.
    left_out: tuple[str, ...]  # There is no room for them.
    sockets: tuple[str, ...]
    links_upward: tuple[str, ...]


def find_extras(
    repository: Repository,
    *,
    confined: bool,
    scratch: Path | None = None,
    may_mount: Callable[[str, Path], bool] = lambda *_: False,
) -> Extras:
    """`confined`: a stranger's checkout. `scratch` is where the copies will be."""
    root, work_tree = repository.root, read_work_tree(repository)
    names = [*_ignored(repository), *work_tree.clones, *work_tree.submodules]
    walk = FileWalk(repository, confined)
    for name in names:
        walk.add(name, f"{root}/{name}")
    for name, target in work_tree.links.items():
        walk.follow(name, f"{root}/{name}", target)
    files, absent = dict(sorted(walk.files.items())), absent_files(repository)
    filtered = {} if confined else filtered_files(repository, work_tree)
    mounts = {
        folder: Mount(walk.path_of(folder), _under(work_tree.files, folder))
        for folder in _large_data_folders(files, work_tree, walk.followed)
        if may_mount(folder, walk.path_of(folder))
    }
    copied = {name: file for name, file in files.items() if not is_under(name, mounts)}
    room = _room(scratch or repository.caller.scratch, confined=confined)
    left_out = tuple(_without_room(copied, {*names, *walk.followed}, room))
    copied = {name: file for name, file in copied.items() if not is_under(name, left_out)}
    nested = {} if confined else walk.repositories
    repositories = {name: read_nested(repository, path) for name, path in nested.items()}
    # Logs, reports and local databases change all the time, and no check reads them as code.
    code = [
        (name, file.size, file.changed_ns)
        for name, file in copied.items()
        if is_code(name) or posixpath.basename(name).startswith(".env")
    ]
    all_empty = sorted({*walk.empty_folders, *work_tree.empty_folders})
    empty = tuple(name for name in all_empty if posixpath.basename(name) not in _MOUNT_POINTS)
    literal = ("/" + re.sub(r"([\\*?\[ ])", r"\\\1", name) for name in names)
    converted = FileWalk(repository, confined)
    for name in filtered:
        converted.add(name, f"{root}/{name}")
    return Extras(
        copies={name: Path(file.path) for name, file in copied.items()},
        links=walk.links,
        empty_folders=empty,
        mounts=mounts,
        repositories={name: found for name, found in repositories.items() if found},
        submodules=work_tree.submodules,
        followed=frozenset(walk.followed),
        absent=absent,
        filtered=filtered,
        patterns=os.fsencode("\n".join([*never_source(repository), *literal, ""])),
        stamp=digest(code),
        settings=digest([(name, f.changed_ns) for name, f in copied.items() if is_settings(name)]),
        everything=digest(
            files, converted.files, sorted(walk.links.items()), empty, absent, left_out
        ),
        left_out=left_out,
        sockets=tuple(walk.sockets),
        links_upward=tuple(walk.links_upward),
    )


def _ignored(repository: Repository) -> list[str]:
    excludes = [f"--exclude={pattern}" for pattern in never_source(repository)]
    listing = ("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
    names = [name.rstrip("/") for name in fields(git(repository, *listing, *excludes))]
    # Git also names a folder whose content is all ignored; its content is named apart.
    parents = folders_above(names)
    return [name for name in names if name not in parents]


def _large_data_folders(
    files: Mapping[str, File], work_tree: WorkTree, followed: set[str]
) -> list[str]:
    """The outermost. One with code is build output, which a check may remove and make again."""
    if len(files) <= MANY_FILES and sum(file.size for file in files.values()) <= MANY_BYTES:
        return []
    counts, sizes = Counter[str](), Counter[str]()
    for name, file in files.items():
        for folder in folders_above([name]):
            counts[folder] += 1
            sizes[folder] += file.size
    in_git = (name for name in work_tree.files if not _PLACEHOLDER.search(name))
    mixed = folders_above([*filter(is_code, files), *in_git]) | {""} | folders_above(followed)
    return [
        folder
        for folder in sorted(counts)
        if (counts[folder] > MANY_FILES or sizes[folder] > MANY_BYTES)
        and folder not in mixed
        and posixpath.dirname(folder) in mixed
    ]


def _under(names: Collection[str], folder: str) -> tuple[str, ...]:
    return tuple(name for name in names if name.startswith(f"{folder}/"))


def _room(scratch: Path, *, confined: bool) -> int:
    """A quarter of the free space, since the patch and the base have a copy each."""
    existing = next(folder for folder in (scratch, *scratch.parents) if os.path.exists(folder))
    share = shutil.disk_usage(existing).free // 4
    return min(share, MAX_CONFINED_BYTES) if confined else share


def _without_room(files: Mapping[str, File], tops: set[str], room: int) -> Iterator[str]:
    """The largest of `tops`, until the rest fit."""
    needed = sum(file.size for file in files.values())
    if needed <= room:
        return
    sizes = Counter[str]()
    for name, file in files.items():
        sizes[min(tops & {name, *folders_above([name])})] += file.size
    for top, size in sizes.most_common():
        if needed > room:
            needed -= size
            yield top
