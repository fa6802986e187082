"""A search from a script: to its end, or else as far as its limit or a budget allows."""

import math
from collections.abc import Callable

from ..core.progress import to_the_end
from ..errors import BudgetError
from ..models import OverAllowanceError
from ..models.meter import Meter
from .counterfactual import Counterfactual
from .search import Search


def run(
    begin: Callable[[], Search], meter: Meter, max_calls: int | None
) -> tuple[list[Counterfactual], str | None]:
    """The results, and a warning if they need one."""
    search, limit = None, f"max_calls={max_calls} was reached"
    try:
        with meter.allowing(math.inf if max_calls is None else max_calls):
            search = running = begin()
            to_the_end(search.advance, lambda: (running.calls, None), "Searching")
    except (OverAllowanceError, BudgetError) as error:
        if isinstance(error, BudgetError):
            limit = error.problem.replace("has run out.", "ran out")
        if not search:
            return [], f"{limit} before the search began.\nRaise it, and ask again."
        search.give_up()
    found = [one.counterfactual for one in search.found]
    if not search.cut_short:
        return found, None if found else search.shortfall
    if found:
        return found, f"{limit}. These results work, but there may be smaller ones."
    return found, f"{limit}, so raising it may help. {search.shortfall}"
