"""Reading how a patch was made, where `git apply` would misplace it or drop a part in silence."""

import os
import re
from collections.abc import Callable, Iterator, Mapping

from ladder_core.errors import PatchRefused
from ladder_core.paths import folders_above

_GIT_HEADER = re.compile(rb"^diff --git (.*?)\r?$", re.MULTILINE)
_SAME_NAME = re.compile(rb"(.+) \1")
_RENAMED = re.compile(
    rb"^diff --git ([^\r\n]*)\r?\n(?:(?:old|new) mode .*\n)*(?:dis)?similarity .*\n"
    rb"(?:rename|copy) from ([^\r\n]*)\r?\n(?:rename|copy) to ([^\r\n]*)",
    re.MULTILINE,
)
_PLAIN_NAMES = re.compile(rb"^--- ([^\t\r\n]+).*\n\+\+\+ ([^\t\r\n]+).*\n@@ ", re.MULTILINE)
# A hunk with no line of context.
_BARE_HUNK = re.compile(rb"^@@ -(\d+)(?:,\d+)? \+.*\n(?:[-+\\].*\n)+(?=@@ |diff |\Z)", re.MULTILINE)
_OLD_BLOB = re.compile(rb"^index ([0-9a-f]+)\.\.", re.MULTILINE)
_NO_CONTENT = {
    rb"Submodule .+ (contains \w+ content|[0-9a-f]{7,}\.\.)|\+Subproject commit \w+-dirty": (
        "Gate the work tree instead, or a patch inside the submodule."
    ),
    rb"diff --(cc|combined) |\* Unmerged path ": (
        "Finish the merge, or make the patch with `git diff --binary HEAD`."
    ),
}
_NO_CONTENT_IN_PLAIN_DIFF = {
    rb"Only in .+: |Binary files .+ differ": "Make it with `git diff --binary`."
}


def forms(patch: bytes) -> list[bytes]:
    """The patch with the damage undone that editors and shells do to one; the likelier first."""
    repaired = patch
    if patch.startswith((b"\xff\xfe", b"\xfe\xff")):
        repaired = patch.decode("utf-16", "replace").encode()
    repaired = repaired.removeprefix(b"\xef\xbb\xbf")
    if not repaired.endswith(b"\n"):
        repaired += b"\n"
    # Git never ends a hunk's header with CRLF, so there the whole file was converted.
    if re.search(rb"^(@@ -[^\n]* @@|diff --git [^\n]*)\r$", repaired, re.MULTILINE):
        return [repaired.replace(b"\r\n", b"\n"), repaired]
    return [repaired]


def apply_options(patch: bytes, blobs: Callable[[], Mapping[str, str]]) -> Iterator[str]:
    """Raises PatchRefused. `blobs` gives the base's, by path; most patches do not need them."""
    is_gits = _GIT_HEADER.search(patch) is not None
    for sign, cure in {**_NO_CONTENT, **({} if is_gits else _NO_CONTENT_IN_PLAIN_DIFF)}.items():
        if found := re.search(rb"^(%s).*" % sign, patch, re.MULTILINE):
            said = found[0].decode(errors="replace").strip()
            raise PatchRefused(f"The patch is missing the content of this change: {said}.", cure)
    if _lacks_prefixes(patch) if is_gits else _plain_diff_lacks_prefixes(patch, blobs):
        yield "-p0"
    sections = re.split(rb"^(?=diff --git )", patch, flags=re.MULTILINE)
    bare = [(part, max(map(int, _BARE_HUNK.findall(part)), default=0)) for part in sections]
    if not any(line for _, line in bare) and b"\n@@ -0,0 " not in patch:
        return
    # Only its line numbers say where such a hunk goes, and they hold for one version of the file.
    known = "".join(f" {blob}" for blob in blobs().values())
    unproven = [
        line
        for part, line in bare
        if _BARE_HUNK.search(part) and not _is_for_known_file(part, known)
    ]
    if not unproven:
        yield "--unidiff-zero"
    elif max(unproven) > 1:  # Git holds a hunk at line 1 to be the whole file, which it checks.
        raise PatchRefused(
            "The patch has hunks with no lines of context, and does not show that it was made "
            "from this version of the file, so they could land on the wrong line.",
            "Make it without -U0, or name the base that it is for.",
        )


def _is_for_known_file(section: bytes, known: str) -> bool:
    old = _OLD_BLOB.search(section)
    is_new = b"\n--- /dev/null" in b"\n" + section and section.count(b"\n+++ ") == 1
    return is_new or (old is not None and f" {old[1].decode()}" in known)


def _lacks_prefixes(patch: bytes) -> bool:
    """As with `--no-prefix`. Git would take each path's first folder for one."""
    renamed = {names for names, old, new in _RENAMED.findall(patch) if names == old + b" " + new}
    return all(
        names in renamed or _SAME_NAME.fullmatch(names) for names in _GIT_HEADER.findall(patch)
    )


def _plain_diff_lacks_prefixes(patch: bytes, blobs: Callable[[], Mapping[str, str]]) -> bool:
    pairs = _PLAIN_NAMES.findall(patch)
    names = [os.fsdecode(name) for pair in pairs for name in pair if name != b"/dev/null"]
    tops = {name.partition("/")[0] for name in names if "/" in name}
    if not tops or not tops.isdisjoint({"a", "b", "."}):
        return False
    return any(old == new for old, new in pairs) or tops <= folders_above(blobs())
