"""When a better-looking ladder replaces the current one. Noise alone should not be enough."""

import math

from ladder_core.model.plans import Adoption, Plan
from ladder_core.planning.evidence import is_provisional
from ladder_core.planning.ladder import ladder_for
from ladder_core.planning.orders import Order
from ladder_core.planning.resampling import bootstrap
from ladder_core.planning.search import LadderSearch
from ladder_core.stats.binomial import union_bound

MARGIN = 0.05
WINS = 0.9


def adopt(
    search: LadderSearch, challenger: Order, incumbent: Plan | None, measurement: str, settings: str
) -> tuple[Order, Adoption]:
    first = challenger, Adoption("first", "This is the first measured plan, so it is adopted.")
    if incumbent is None:
        return first
    held = ladder_for(incumbent, search.analysis.evidence.checks, "").order
    if incumbent.pinned:
        rival = "" if held == challenger else f", though {', '.join(challenger)} would be chosen"
        return held, Adoption("pinned", f"The ladder is pinned{rival}.")
    if incumbent.settings != settings or incumbent.adoption is None:
        reason = "The checks, the assumptions or the pin changed, so the best ladder is adopted."
        return challenger, Adoption("reconfigured", reason)
    if incumbent.measurement == measurement:  # Looking again is not a second opinion.
        return held, incumbent.adoption
    if not incumbent.blend and search.analysis.evidence.defects:  # It rested on no defect at all.
        return first
    if held == challenger:
        return held, Adoption("kept", "Nothing changes: this measurement chose the same ladder.")
    if incumbent.provisional and not is_provisional(search.analysis.evidence):
        return challenger, Adoption(
            "replaced", "The last plan was provisional, so this one replaces it."
        )
    if not search.fits(frozenset(held)):
        reason = "The plan changes, as the last ladder no longer fits the budget."
        return challenger, Adoption("replaced", reason)
    return _by_bootstrap(search, challenger, held, incumbent.adoption.leaving)


def _by_bootstrap(
    search: LadderSearch, challenger: Order, held: Order, warned: tuple[str, ...]
) -> tuple[Order, Adoption]:
    saving, wins = bootstrap(search, challenger, held)
    unit, level = "a task", WINS
    if set(challenger) == set(held):
        # The challenger is the luckiest of many orders, so every pair of rungs counts as a claim.
        unit, level = "an attempt", union_bound(math.comb(len(held), 2), WINS)
    ladder = ", ".join(challenger)
    score = f"the ladder {ladder} saves {saving:.1%} of the time of {unit}"
    if saving < MARGIN:
        return held, Adoption("kept", f"Nothing changes: {score}, and a change takes {MARGIN:.0%}.")
    if wins < level:
        return held, Adoption("kept", f"Nothing changes: {score}, but that may be chance.")
    leaving = tuple(name for name in held if name not in challenger)
    if not set(leaving) <= set(warned):
        wait = f"removing {' and '.join(leaving)} takes two such measurements in a row"
        return held, Adoption("kept", f"Nothing changes yet: {score}, but {wait}.", leaving)
    return challenger, Adoption("replaced", f"The plan changes: {score}.")
