"""Which resident gate may serve a caller, and where it listens.

Every `ladder check` imports this before anything else, so it loads only what it cannot do without.
"""

import os
import socket
import struct
import sys
import zlib
from collections.abc import Mapping

from ladder_core import __version__

CODE = os.path.dirname(os.path.dirname(__file__))
ENTRY_MODULE = "ladder_app.cli.resident"
CI_VARIABLES = (
    *("CI", "GITHUB_ACTIONS", "GITLAB_CI", "BUILDKITE", "CIRCLECI", "TF_BUILD", "JENKINS_URL"),
    *("TEAMCITY_VERSION", "CODEBUILD_BUILD_ID"),
)
_NO = ("0", "false", "no", "off")
_READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_", "TZ", "HOME")
_INHERITED_STATUS = (
    *(b"Umask", b"Uid", b"Gid", b"Groups", b"Cap", b"NoNewPrivs", b"Seccomp", b"Cpus_allowed"),
)
_NAMESPACES = ("ipc", "mnt", "net", "pid", "user", "uts")


def why_off(variables: Mapping[str, str]) -> str | None:
    """None if this caller may use a resident gate."""
    if variables.get("LADDER_DAEMON", "").lower() in _NO:
        return "LADDER_DAEMON switches it off"
    for name in CI_VARIABLES:
        if variables.get(name, "").lower() not in ("", *_NO):
            return f"{name} is set, and it never starts in CI"
    if sys.platform != "linux":
        return "it needs Linux"
    # Landlock's rules cannot be read, so two such sandboxes could not be told apart.
    confined = [b"NoNewPrivs:\t1" in _read(pid, "status") for pid in (os.getpid(), 1)]
    return "this process is in a sandbox" if confined == [True, False] else None


def folder_of(variables: Mapping[str, str]) -> str:
    """Beside the scratch copies. `Caller.scratch` has the same rule, but is slow to import."""
    home = variables.get("HOME") or os.path.expanduser("~")
    caches = variables.get("XDG_CACHE_HOME") or f"{home}/.cache"
    scratch = variables.get("LADDER_SCRATCH_DIR") or f"{caches}/ladder"
    return os.path.join(os.path.realpath(scratch), "resident")


def socket_name(variables: Mapping[str, str]) -> str:
    """One for each installation of Ladder, and for all that a fork cannot take from its caller."""
    identity = sys.executable, CODE, startup_variables(variables), inherited_by_forks(os.getpid())
    return f"{__version__}-{zlib.crc32(ascii(identity).encode()):08x}.sock"


def startup_variables(variables: Mapping[str, str]) -> dict[str, str]:
    """Those that Python reads only once. The resident gate holds no other, and so no secret."""
    return {name: variables[name] for name in sorted(variables) if name.startswith(_READ_AT_START)}


def inherited_by_forks(pid: int) -> tuple[object, ...]:
    """A process's rights, limits and view of the machine. Checks must run with their caller's."""
    status = [row for row in _read(pid, "status").splitlines() if row.startswith(_INHERITED_STATUS)]
    root = os.stat(f"/proc/{pid}/root")
    return (
        status,
        _read(pid, "limits"),
        _read(pid, "cgroup"),
        _read(pid, "attr/current"),
        [os.readlink(f"/proc/{pid}/ns/{name}") for name in _NAMESPACES],
        (root.st_dev, root.st_ino),
        os.getpriority(os.PRIO_PROCESS, pid),
    )


def peer_of(connection: socket.socket) -> int:
    """The id of the process at the other end, which must be this user's."""
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    pid, user, _ = struct.unpack("iII", credentials)
    if user != os.geteuid():
        raise PermissionError("The other end of the socket is another user's.")
    return int(pid)


def _read(pid: int, name: str) -> bytes:
    """Empty for what this kernel does not have."""
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return file.read()
    except OSError:
        return b""
