"""One page to hand in."""

from linreg.edge import public
from linreg.model.anova import anova
from linreg.model.fit import Fit, checked
from linreg.render.blocks import Block, Heading
from linreg.render.document import Document
from linreg.show.explain import solution
from linreg.show.plots import plot
from linreg.show.summary import summary


@public("Writing the report")
def report(fit: Fit) -> Document:
    """The summary with its notes, the ANOVA, the diagnostic plots and the worked solution.

    >>> from linreg import datasets, lm
    >>> report(lm("y ~ x + z", datasets.tiny())).to_html().count("<svg")
    4
    """
    title = f"Regression of {checked(fit).formula}"
    blocks: list[Block] = [Heading(title, level=1), Heading("Summary"), *summary(fit).blocks]
    if fit.sums.allow_tests:
        blocks += [Heading("Analysis of variance"), *anova(fit).blocks()]
    if fit.has_rows and fit.sigma > 0:
        blocks += [Heading("Diagnostic plots"), plot(fit).picture("Four views of the residuals")]
    return Document([*blocks, Heading("Worked solution", level=1), *solution(fit)], title)
