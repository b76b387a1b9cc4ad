"""How many cores this process may use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_GROUPS = Path("/sys/fs/cgroup")


def cores() -> int:
    """A container that is given `--cpus 2` still sees all of its host's."""
    affinity = getattr(os, "sched_getaffinity", None)
    seen = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min([seen, *_quotas()])


def _quotas() -> Iterator[int]:
    """Of this process's control group and those above it, in versions 2 and 1."""
    try:
        rows = Path("/proc/self/cgroup").read_bytes().splitlines()
    except OSError:
        return
    groups = {Path(os.fsdecode(row.split(b":", 2)[2]).lstrip("/")) for row in rows}
    for group in {above for own in groups for above in (own, *own.parents)}:
        for files in (
            [_GROUPS / group / "cpu.max"],
            [_GROUPS / "cpu" / group / f"cpu.cfs_{name}_us" for name in ("quota", "period")],
        ):
            with suppress(OSError, ValueError):  # There is no limit.
                quota, period = (int(word) for file in files for word in file.read_bytes().split())
                if quota > 0:
                    yield math.ceil(quota / period)


def has_free_core() -> bool:
    return runnable_processes() + 1 <= cores()


def runnable_processes() -> float:
    try:
        return float(Path("/proc/loadavg").read_text().split()[3].partition("/")[0])
    except (OSError, ValueError, IndexError):
        return os.getloadavg()[0] + 1
