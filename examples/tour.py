"""`make run`: give the shop a history, measure it, and gate three attempts."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ladder_core.git.repository import inherited_environment

SHOP = Path(__file__).with_name("shop")


@dataclass(frozen=True)
class Edit:
    path: str
    old: str
    new: str

    def apply(self, root: Path) -> None:
        file = root / self.path
        before, found, after = file.read_text().partition(self.old)
        if not found:
            raise SystemExit(f"{self.path} no longer has {self.old!r}")
        file.write_text(before + self.new + after)

    def undone(self) -> "Edit":
        return Edit(self.path, self.new, self.old)


@dataclass(frozen=True)
class Fix:
    message: str
    edit: Edit
    test: str


FIXES = (
    Fix(
        "Fix rounding of half cents",
        Edit("shop/prices.py", "cents * percent // 100", "(cents * percent + 50) // 100"),
        "test_half_a_cent_rounds_up",
    ),
    Fix(
        "Fix free postage at exactly the threshold",
        Edit("shop/parcels.py", "total > FREE_POSTAGE_FROM", "total >= FREE_POSTAGE_FROM"),
        "test_postage_is_free_at_exactly_the_threshold",
    ),
    Fix(
        "Fix negative page numbers",
        Edit("shop/stock.py", "if number == 0:", "if number < 1:"),
        "test_there_is_no_page_before_the_first",
    ),
)

ATTEMPTS = (
    ("a harmless rewrite", Edit("shop/prices.py", "cents * percent", "percent * cents"), 0),
    ("an off-by-one", Edit("shop/stock.py", "quantity > shelves", "quantity >= shelves"), 1),
    (
        "a wait that never ends",
        Edit(
            "shop/parcels.py",
            "    parcels = []\n",
            "    while units:\n        pass\n    parcels = []\n",
        ),
        3,
    ),
)


def run(root: Path, *command: str, expect: int = 0) -> None:
    env = inherited_environment()
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "LADDER_SCRATCH_DIR": str(root.parent / "scratch")}
    for role in ("AUTHOR", "COMMITTER"):
        env |= {f"GIT_{role}_NAME": "Example", f"GIT_{role}_EMAIL": "example@ladder.invalid"}
    status = subprocess.run(command, cwd=root, env=env).returncode
    if status != expect:
        raise SystemExit(f"`{' '.join(command)}` exited with {status}, not {expect}.")


def commit(root: Path, message: str) -> None:
    run(root, "git", "add", "--all")
    run(root, "git", "commit", "--quiet", "--message", message)


def make_history(root: Path) -> None:
    """Start from the shop with its old bugs, then fix each in a commit that adds a test."""
    shutil.copytree(SHOP, root, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    tests = {fix: f"tests/unit/test_{Path(fix.edit.path).name}" for fix in FIXES}
    for fix, path in tests.items():
        fix.edit.undone().apply(root)
        older = re.sub(rf"\n\ndef {fix.test}\(.*", "", (root / path).read_text(), flags=re.DOTALL)
        (root / path).write_text(older)
    run(root, "git", "init", "--quiet")
    commit(root, "Open the shop")
    for fix, path in tests.items():
        fix.edit.apply(root)
        shutil.copy(SHOP / path, root / path)
        commit(root, fix.message)


def show(root: Path, command: str, remark: str, expect: int = 0) -> None:
    print(f"\n$ {command}    # {remark}", flush=True)
    run(root, *command.split(), expect=expect)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="ladder-tour-") as folder:
        root = Path(folder, "shop")
        make_history(root)
        print(
            "The shop is a scale model: its slow suite takes seconds, not minutes. So its\n"
            "ladder.toml divides the planner's default times by 300. At the defaults, Ladder\n"
            "would defer none of its checks."
        )
        show(root, "ladder measure --seeds 14", "every check on every seed")
        show(root, "ladder plan", "what agents will wait for, and why")
        for remark, edit, status in ATTEMPTS:
            edit.apply(root)
            show(root, "ladder check", f"an attempt with {remark}", status)
            edit.undone().apply(root)


if __name__ == "__main__":
    main()
