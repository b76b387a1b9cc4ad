"""The files of two trees: the one that was traced, and the one under test."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ladder_core.adapters.python.selection.outlines import ModuleOutline, outlines_of
from ladder_core.git.repository import Repository
from ladder_core.git.trees import Entry, changed_lines, entries, read_blobs


@dataclass
class Sources:
    repository: Repository
    traced_id: str
    tree_id: str

    @cached_property
    def traced(self) -> dict[str, Entry]:
        return entries(self.repository, self.traced_id)

    @cached_property
    def tree(self) -> dict[str, Entry]:
        return entries(self.repository, self.tree_id)

    @cached_property
    def changed(self) -> list[str]:
        if self.traced_id == self.tree_id:
            return []
        paths = {**self.traced, **self.tree}
        return [path for path in paths if self.traced.get(path) != self.tree.get(path)]

    @cached_property
    def now(self) -> dict[str, bytes]:
        """Every module of the tree under test."""
        return self._modules(self.tree, list(self.tree))

    def then(self, path: str) -> bytes:
        """A module as it was traced. Empty if it was not there."""
        same = self.traced.get(path) == self.tree.get(path)
        return (self.now if same else self._before).get(path, b"")

    def outlines(self, path: str) -> tuple[ModuleOutline | None, ModuleOutline | None]:
        """Of a changed module, as traced and as it is now."""
        return outlines_of(self._before.get(path, b""), self._after.get(path, b""))

    def contents(self, path: str) -> list[bytes]:
        """Of a file that both trees have, as traced and as it is now."""
        return read_blobs(self.repository, [self.traced[path].blob, self.tree[path].blob])

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Those of them that are files of the tree under test."""
        return self._files(self.tree, paths)

    def changed_lines(self, path: str) -> set[int]:
        return changed_lines(self.repository, self.traced_id, self.tree_id, path)

    @cached_property
    def _before(self) -> dict[str, bytes]:
        return self._modules(self.traced, self.changed)

    @cached_property
    def _after(self) -> dict[str, bytes]:
        return self._modules(self.tree, self.changed)

    def _modules(self, listing: dict[str, Entry], paths: list[str]) -> dict[str, bytes]:
        return self._files(listing, (path for path in paths if path.endswith(".py")))

    def _files(self, listing: dict[str, Entry], paths: Iterable[str]) -> dict[str, bytes]:
        blobs = {p: listing[p].blob for p in paths if p in listing and listing[p].is_file}
        return dict(zip(blobs, read_blobs(self.repository, [*blobs.values()]), strict=True))
