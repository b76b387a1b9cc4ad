"""Recording which of the project's code is executed, one stretch of a run at a time."""

from __future__ import annotations

import dis
import sys
import threading
from collections.abc import Iterator
from inspect import CO_ASYNC_GENERATOR, CO_GENERATOR
from types import CodeType, FrameType
from typing import Any, Protocol

from .lasting_state import Effects, effects_of, is_same, state_of
from .places import Places

_MONITORING: Any = getattr(sys, "monitoring", None)
_SPARE_TOOL_IDS = (4, 3)
_HOT_CALLS = 1000  # In one stretch. Beyond that, hearing of each costs more than watching lines.
_MOST_BRACKETS = 50  # For one function in one test: each costs a walk of the stack.


class Sharing(Protocol):
    """Hears of work that later tests may rest on: a module's loading, a result that is kept."""

    def share(self, sharer: str) -> None: ...

    def end_sharing(self, kept: bool = True) -> None: ...

    def loaded(self, file: str, frame: FrameType | None) -> None: ...


class Routine:
    """One function, class body or module, and the lines of it that the current stretch has run."""

    def __init__(self, code: CodeType, path: str, sharing: bool) -> None:
        self.code, self.path = code, path  # Holding the code keeps its id unique.
        lines = {line for _, line in dis.findlinestarts(code) if line}
        self.span = (code.co_firstlineno, max(lines, default=code.co_firstlineno))
        # A function's `def` line gets no event, unless its body is on that line too.
        self.body = lines - {code.co_firstlineno} or lines
        self.is_module = code.co_name == "<module>"
        self.effects = effects_of(code, self.span[1]) if sharing else Effects()
        self.serves_many = sharing and (self.is_module or any(self.effects))
        self.changed_state = False
        self.calls = 0  # In this stretch.
        self.is_hot = False
        self.seen: set[int] = set()
        add = self.seen.add

        def on_line(frame: FrameType, event: str, _: Any) -> Any:
            if event == "line":
                add(frame.f_lineno)
            return on_line

        self.on_line = on_line


class Tracer:
    """Unless `by_line`, a function that is entered counts as run throughout, which is quicker."""

    def __init__(self, places: Places, told: Sharing | None = None, by_line: bool = True) -> None:
        self._places, self._told, self._by_line = places, told, by_line
        self._brackets: dict[int, int] = {}
        self._sharing: dict[FrameType, list[object]] = {}  # With the state that each found.
        # By identity, as equal code can come from two files.
        self._routines: dict[int, Routine] = {}
        self._active: dict[int, Routine] = {}
        self._foreign: set[str] = set()
        self._profiles = False
        self._tool = self._monitor() if _MONITORING else None

    @property
    def is_on(self) -> bool:
        if self._profiles:
            return sys.getprofile() == self._on_profile
        return self._tool is not None or sys.gettrace() == self._on_call

    def start(self) -> None:
        self._brackets.clear()
        if self._tool is not None:
            return
        if self._profiles or not (self._by_line or sys.gettrace() in (None, self._on_call)):
            self.make_room()
        else:
            threading.settrace(self._on_call)
            sys.settrace(self._on_call)

    def make_room(self) -> None:
        """Leave Python's one place for a tracer to another, such as coverage. Not `by_line`."""
        if self._tool is None:
            self._profiles = True
            if sys.gettrace() == self._on_call:
                threading.settrace(None)
                sys.settrace(None)
            threading.setprofile(self._on_profile)
            sys.setprofile(self._on_profile)

    def stop(self) -> None:
        if self._profiles:
            sys.setprofile(None)
        elif self._tool is None:
            sys.settrace(None)
        self._active.update(self._routines)

    def take(self) -> list[tuple[Routine, frozenset[int]]]:
        """What has run since the last call."""
        # Frames that are running now go on into the next stretch without being called again.
        going_on = dict(self._on_the_stack(sys._getframe())) if self._by_line else {}
        active, self._active = self._active, going_on
        taken = [
            (routine, frozenset(routine.seen)) for routine in list(active.values()) if routine.seen
        ]
        for routine, _ in taken:
            routine.seen.clear()
            routine.calls = 0
            if self._tool is not None and (self._by_line or routine.is_hot):  # Renew its events.
                _MONITORING.set_local_events(self._tool, routine.code, 0)
                self._watch(self._tool, routine)
        return taken

    def see_other_threads(self) -> None:
        """A function that loops in one is never entered again, and may serve any test."""
        for thread, top in sys._current_frames().items():
            for key, routine in self._on_the_stack(
                top if thread != threading.get_ident() else None
            ):
                self._active[key] = routine
                routine.seen.update(() if self._by_line else routine.body)

    def so_far(self) -> dict[str, set[int]]:
        """Every line that has run since the last `take`, by file."""
        lines: dict[str, set[int]] = {}
        for routine in list(self._routines.values()):
            lines.setdefault(routine.path, set()).update(routine.seen)
        return lines

    def writers(self) -> list[Routine]:
        """A generator that changes state is a context manager or a fixture, and puts it back."""
        changers = (routine for routine in list(self._routines.values()) if routine.changed_state)
        return [r for r in changers if not r.code.co_flags & (CO_GENERATOR | CO_ASYNC_GENERATOR)]

    def _on_the_stack(self, frame: FrameType | None) -> Iterator[tuple[int, Routine]]:
        while frame:
            if routine := self._routines.get(id(frame.f_code)):
                yield id(frame.f_code), routine
            frame = frame.f_back

    def _meet(self, code: CodeType) -> Routine | None:
        path = self._places.inside(code.co_filename)
        if path is None:
            self._foreign.add(code.co_filename)
            return None
        return self._routines.setdefault(id(code), Routine(code, path, self._told is not None))

    def _enter(self, routine: Routine, frame: FrameType) -> bool:
        """Whether the frame works for many tests, so that `_leave` must hear of its end."""
        key, shared = id(routine.code), False
        if routine.serves_many and self._told:
            calls = self._brackets[key] = self._brackets.get(key, 0) + 1
            if shared := calls <= _MOST_BRACKETS:
                self._sharing[frame] = state_of(routine.effects.targets, frame)
                self._told.share(routine.path)
            if routine.is_module:
                self._told.loaded(routine.code.co_filename, frame.f_back)
        self._active[key] = routine
        if not (self._by_line or routine.seen):
            routine.seen.update(routine.body)
        return shared

    def _leave(self, frame: FrameType) -> None:
        if (before := self._sharing.pop(frame, None)) is not None and self._told:
            routine = self._routines[id(frame.f_code)]
            changed = not is_same(before, state_of(routine.effects.targets, frame))
            routine.changed_state |= changed
            self._told.end_sharing(changed or routine.is_module or routine.effects.caches)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename in self._foreign:
            return None
        routine = self._routines.get(id(code)) or self._meet(code)
        if routine is None or (routine.seen and not (self._by_line or routine.serves_many)):
            return None
        if self._enter(routine, frame):
            frame.f_trace_lines = self._by_line or self._profiles
            return self._in_shared
        # Code that has shown all its lines runs at full speed for the rest of the stretch.
        return routine.on_line if self._by_line and not routine.body <= routine.seen else None

    def _in_shared(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._routines[id(frame.f_code)].on_line(frame, event, argument)
        if event == "return":
            self._leave(frame)
        return self._in_shared

    def _on_profile(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call":
            self._on_call(frame, event, argument)
        elif event == "return" and self._sharing:
            self._leave(frame)

    def _watch(self, tool: int, routine: Routine) -> None:
        events = _MONITORING.events
        wanted = events.LINE if self._by_line or routine.is_hot else events.PY_RESUME
        if routine.serves_many:
            wanted |= events.PY_RESUME | events.PY_RETURN | events.PY_YIELD
        _MONITORING.set_local_events(tool, routine.code, wanted)

    def _monitor(self) -> int | None:
        """From Python 3.12, other people's code costs one call in all, however often it runs."""
        tool = next((tool for tool in _SPARE_TOOL_IDS if _MONITORING.get_tool(tool) is None), None)
        if tool is None:
            return None
        events, disable, routines = _MONITORING.events, _MONITORING.DISABLE, self._routines

        def on_start(code: CodeType, _: int) -> Any:
            routine = routines.get(id(code))
            if routine is None:
                if code.co_filename in self._foreign or (routine := self._meet(code)) is None:
                    return disable
                self._watch(tool, routine)
            if routine.serves_many or not routine.seen:
                self._enter(routine, sys._getframe(1))
            if routine.serves_many:
                return None
            routine.calls += 1
            if routine.calls == _HOT_CALLS and not routine.is_hot:
                routine.is_hot = True
                self._watch(tool, routine)
            return disable if self._by_line or routine.is_hot else None

        def on_end(*_: object) -> None:
            if self._sharing:
                self._leave(sys._getframe(1))

        def on_line(code: CodeType, line: int) -> Any:
            routine = self._active[id(code)] = routines[id(code)]
            routine.seen.add(line)
            return disable

        _MONITORING.use_tool_id(tool, "ladder")
        _MONITORING.register_callback(tool, events.LINE, on_line)
        for event in (events.PY_START, events.PY_RESUME):
            _MONITORING.register_callback(tool, event, on_start)
        for event in (events.PY_RETURN, events.PY_YIELD, events.PY_UNWIND):
            _MONITORING.register_callback(tool, event, on_end)
        _MONITORING.set_events(tool, events.PY_START | events.PY_UNWIND)
        return tool
