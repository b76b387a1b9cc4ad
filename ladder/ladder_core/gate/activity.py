"""What is going on in one work tree: attempts that someone waits for, and one background run.

It is all in files and their locks, so a process that is killed leaves nothing to clear up.
"""

import fcntl
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from ladder_core.caller import Cancellation
from ladder_core.digests import digest
from ladder_core.files import write_atomically
from ladder_core.process.cores import cores, runnable_processes
from ladder_core.project import Project

_POLL_SECONDS = 0.02
_STUCK_SECONDS = 5
_CROWDED_SECONDS = 1


def activity_folder(project: Project) -> Path:
    return project.state / "background" / digest(str(project.repository.root))


def is_active(project: Project) -> bool:
    folder = activity_folder(project)
    return _is_held(folder / "foreground") or _is_held(folder / "running")


def wanted_run(project: Project) -> str:
    """The name of the background run that is going on, or will once the last has stopped."""
    folder = activity_folder(project)
    return _wanted(folder) if _is_held(folder / "running") else ""


@contextmanager
def in_background(
    project: Project, name: str, cancellation: Cancellation, is_outdated: Callable[[], bool]
) -> Iterator[None]:
    """Takes the place of the last background run, until it is replaced or outdated in its turn."""
    folder, done = activity_folder(project), threading.Event()
    write_atomically(folder / "wanted", name.encode())

    def watch(owner: bool) -> None:
        if _wanted(folder) != name or is_outdated():
            cancellation.cancel()
        if owner:
            (folder / "running").touch()  # Whoever waits for it can tell that it is not stuck.

    def keep_watching() -> None:
        while not done.wait(5 * _POLL_SECONDS):
            try:
                watch(owner=True)
            except OSError:
                cancellation.cancel()

    with (folder / "running").open("a") as lock:
        while _is_held(folder / "foreground") or not _take(lock.fileno(), fcntl.LOCK_EX):
            time.sleep(_POLL_SECONDS)
            watch(owner=False)
            cancellation.raise_if_cancelled()
        (folder / "running").write_text(str(os.getpid()))
        watch(owner=True)
        threading.Thread(target=keep_watching, daemon=True).start()
        try:
            yield
        finally:
            done.set()


@contextmanager
def in_foreground(
    project: Project, awaits: Callable[[str], bool], spares: Callable[[str], bool]
) -> Iterator[None]:
    """Holds new background runs back. The one going on is awaited, spared or ended, by its name."""
    folder = activity_folder(project)
    with ExitStack() as stack:
        with suppress(OSError):  # Where nothing can be written, nothing runs in the background.
            folder.mkdir(parents=True, exist_ok=True)
            fcntl.flock(stack.enter_context((folder / "foreground").open("a")), fcntl.LOCK_SH)
            name = wanted_run(project)
            if name and awaits(name):
                _await_end(project, while_crowded=_CROWDED_SECONDS)
            if _is_held(folder / "running") and not (name and spares(name)):
                write_atomically(folder / "wanted", b"")
                # It holds the scratch copy whose caches are warm.
                _await_end(project, while_crowded=_STUCK_SECONDS)
        yield


def _await_end(project: Project, while_crowded: float) -> None:
    """A background run gives way to every other process, so on a crowded machine it crawls."""
    running, roomy_at = activity_folder(project) / "running", time.monotonic()
    while _is_held(running) and time.monotonic() - roomy_at < while_crowded:
        project.caller.cancellation.raise_if_cancelled()
        if time.time() - running.stat().st_mtime > _STUCK_SECONDS:
            return
        if not _is_crowded(running):
            roomy_at = time.monotonic()
        time.sleep(_POLL_SECONDS)


def _is_crowded(running: Path) -> bool:
    """By other work: the background run's own checks may well fill every core."""
    if (others := runnable_processes() - 1) <= cores():  # This process is one of them.
        return False
    with suppress(psutil.Error, ValueError):  # A process has ended; the next look will tell.
        own = psutil.Process(int(running.read_text())).children(recursive=True)
        others -= sum(process.status() == psutil.STATUS_RUNNING for process in own)
    return others >= cores()


def _wanted(folder: Path) -> str:
    try:
        return (folder / "wanted").read_text(errors="replace")
    except OSError:
        return ""


def _is_held(file: Path) -> bool:
    try:
        with file.open() as lock:
            # Attempts share their lock, and a background run has its own alone.
            return not _take(
                lock.fileno(), fcntl.LOCK_SH if file.name == "running" else fcntl.LOCK_EX
            )
    except OSError:
        return False


def _take(lock: int, mode: int) -> bool:
    try:
        fcntl.flock(lock, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
