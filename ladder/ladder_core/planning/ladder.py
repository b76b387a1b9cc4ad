"""The ladder that the gate runs: a plan, fitted to the checks that are configured now."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ladder_core.digests import digest
from ladder_core.model.checks import Check
from ladder_core.model.plans import UNMEASURED_ID, UNMEASURED_LIMIT, Plan, Rung

OTHER_HOST_FACTOR = 3
UNMEASURED_REASON = "No measurement covers it as it is configured now, so it runs."
ALWAYS_REASON = "Kept: it is marked `always`."
_LATE_REASON = "It seldom catches what the other checks miss, so it runs after the answer."
_STANDS_IN_REASON = "It stands in for a slower check, which runs after the answer."


def fingerprint(check: Check) -> str:
    return digest(check.behaviour)


def ladder_for(plan: Plan | None, checks: Sequence[Check], host_class: str) -> Plan:
    """A plan only orders, defers and limits: every configured check comes out exactly once."""
    plan = plan or Plan(UNMEASURED_ID, ())
    configured = {check.name: check for check in checks}
    known = {
        rung.check: rung
        for rung in (*plan.rungs, *plan.deferred)
        if rung.check in configured
        and rung.fingerprint in (None, fingerprint(configured[rung.check]))
    }
    deferred = {rung.check for rung in plan.deferred if rung.check in known}
    recalled = _recalled(checks, deferred)
    deferred -= recalled.keys()

    def rung(check: Check) -> Rung:
        if check.name not in known:
            found = Rung(check.name, UNMEASURED_LIMIT, UNMEASURED_REASON, provisional=True)
        else:
            found = _on_host(plan, known[check.name], host_class)
            found = replace(found, reason=recalled.get(check.name, found.reason))
        if check.timeout is None:
            return found
        return replace(found, timeout_s=check.timeout, provisional=False)

    names = dict.fromkeys((*plan.order, *(each.check for each in plan.deferred), *configured))
    planned = [configured[name] for name in names if name in configured]
    running = in_running_order([check for check in planned if check.name not in deferred])
    left_out = in_running_order([check for check in planned if check.name in deferred])
    return replace(plan, rungs=tuple(map(rung, running)), deferred=tuple(map(rung, left_out)))


def with_late_checks_deferred(plan: Plan, runs_late: Collection[str]) -> Plan:
    """The plan for a machine whose resident gate will run these checks after it has answered."""
    resident = plan.resident
    if resident is None or plan.pinned or not set(resident.late) <= set(runs_late):
        return plan
    rungs = {rung.check: rung for rung in (*plan.rungs, *plan.deferred)}
    for name in resident.late:
        rungs[name] = replace(rungs[name], reason=_LATE_REASON, seeds_needed=None)
    for name in set(resident.order) - set(plan.order):
        rungs[name] = replace(rungs[name], reason=_STANDS_IN_REASON)
    return replace(
        plan,
        rungs=tuple(rungs[name] for name in resident.order),
        deferred=tuple(rung for name, rung in rungs.items() if name not in resident.order),
    )


def _recalled(checks: Sequence[Check], deferred: set[str]) -> dict[str, str]:
    """The deferred checks that today's configuration cannot do without, and why."""
    reasons = {c.name: ALWAYS_REASON for c in checks if c.always and c.name in deferred}
    running = {check.name for check in checks} - deferred | reasons.keys()
    essential = [c.name for c in checks if c.executes_code] or [c.name for c in checks]
    if essential and running.isdisjoint(essential):
        reasons[essential[0]] = "It runs in place of a rung that is no longer configured."
        running.add(essential[0])
    for name in with_prerequisites(running, checks) - running:
        reasons[name] = "A rung names it in `after`."
    return reasons


def _on_host(plan: Plan, rung: Rung, host_class: str) -> Rung:
    limits = {
        limit.host_class: limit
        for limit in plan.limits
        if (limit.check, limit.fingerprint) == (rung.check, rung.fingerprint)
    }
    # The rung's own limit may be a configured `timeout` that has since been removed.
    source = limits.get(host_class) or limits.get(plan.host_class or "") or rung
    if host_class in limits or plan.host_class in (None, host_class):
        return replace(rung, timeout_s=source.timeout_s, provisional=source.provisional)
    return replace(rung, timeout_s=OTHER_HOST_FACTOR * source.timeout_s, provisional=True)


def in_running_order(checks: Sequence[Check]) -> tuple[Check, ...]:
    """The order given, except that a check waits for those of its `after` that are present.

    A cycle has been refused already, when the configuration was read.
    """
    waiting = {check.name: check for check in checks}
    ordered = []
    while waiting:
        ready = next(each for each in waiting.values() if waiting.keys().isdisjoint(each.after))
        ordered.append(waiting.pop(ready.name))
    return tuple(ordered)


def with_prerequisites(names: Iterable[str], checks: Sequence[Check]) -> frozenset[str]:
    found = frozenset(names)
    while needed := {name for c in checks if c.name in found for name in c.after} - found:
        found |= needed
    return found
