"""The sentences around a chart: what was edited, what is left out, and the cautions."""

from ..surrogates import Sum
from . import summary
from .comparison import compared
from .report import Report, display, fitted
from .staging import models, staging


def edits(explanation: Report) -> list[str]:
    """What the figure after the headline's arrow is for."""
    how = staging(explanation)
    writes = [] if how.writes is None else [f"Now writes: “{summary.one_line(how.writes, 600)}”"]
    return [how.edits] * bool(how.edits) + writes


def legend(explanation: Report) -> list[str]:
    how, form, shown = staging(explanation), fitted(explanation), display(explanation)
    found = summary.legend(explanation)
    if how.rivals:
        _, small = compared(explanation)
    elif isinstance(form, Sum) and not shown.waterfall:
        small = sum(abs(term.weight) < how.least for term in form.terms)
    else:
        small = 0
    if small:
        found.append(f"{small:,} smaller weight{'s' * (small > 1)} not shown.")
    if how.marked == "none":
        found.append("The picture is what the model is sent.")
    elif how.marked != "both":
        found.append(f"The picture marks only what counts {how.marked} {shown.name}.")
    if len(how.rivals) > 1:
        found.append(f"The instance is coloured for {how.model}.")
    if len({display(one).kind for one in how.rivals}) > 1:
        found.append("The outputs are of different kinds, so compare signs and order, not sizes.")
    return found


def cautions(explanation: Report) -> list[str]:
    """Every model's, by name unless they all have it."""
    everyone = models(explanation)
    found = (
        note if all(note in other.notes for other in everyone) else f"{staging(one).model}: {note}"
        for one in everyone
        for note in one.notes
    )
    return list(dict.fromkeys(found))
