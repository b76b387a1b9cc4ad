"""`python -m unittest`, run through a hook that writes the same events as pytest's."""

from ladder_core.adapters.adapter import Adapter, Call, Launch, Output
from ladder_core.adapters.hook_events import conclude, hook_environment, read_events
from ladder_core.adapters.options import is_wrapped
from ladder_core.adapters.reading import trouble
from ladder_core.adapters.recognise import split
from ladder_core.model.outcomes import Reading

_HIDDEN = (
    'parser = "unittest" needs a command that runs `python -m unittest` itself. For a wrapper or '
    'a script, use parser = "text", or "junit" with a report.'
)


def launch(call: Call) -> Launch:
    if is_wrapped(call):
        return Launch(call.check.command)
    command = split(call.check.command)
    argv = (*command.head[:-1], "ladder_hooks.for_unittest", *command.arguments)
    return Launch(argv, hook_environment(call))


def read(call: Call, output: Output) -> Reading:
    if is_wrapped(call):
        return trouble("broken_configuration", _HIDDEN)
    return conclude(read_events(call), output)


ADAPTER = Adapter(
    "unittest",
    "tests",
    launch,
    read,
    selects_tests=True,
    test_selector=f"{__package__}.selection.stages",
    traces=(".py",),
)
