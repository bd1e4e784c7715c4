"""Match a formula to sums of products, when there are no rows (slide 5).

Nothing new can be calculated without rows, so each column must be there already, under R's name
for it: "x", "log(x)", "factor(g)2" or "x:factor(g)2".

A recipe lists what is multiplied to make one column of X. For x:gb, which is the number x
times the dummy for level b of g, it is (("x", None), ("g", "b")). A node is a piece of the parsed
formula.
"""

import re
from collections.abc import Sequence

from linreg.data.table import Table
from linreg.errors import LinregError, listing, quoted
from linreg.formula.coding import Recipe, name_of
from linreg.formula.design import Design
from linreg.formula.evaluate import Evaluator
from linreg.formula.parser import Node, spell_name
from linreg.formula.terms import read_formula
from linreg.precision.sums import INTERCEPT, ONES, Sums

BASELINE = "(baseline)"  # the sums do not name the level that has no dummy


def design_from_sums(text: str, sums: Sums, **for_rows: object) -> Design:
    """The Design of a formula whose columns are all among the sums.

    `for_rows` are lm's options that need rows. Any that was given is refused.
    """
    for option, value in for_rows.items():
        if value is not None:
            raise LinregError(f"{option} needs rows, and sums have none. Give a table.")
    names = sums.names
    speller = Evaluator(Table({name: [] for name in names}))  # no rows: it only looks up names

    def find(node: Node) -> None:
        """Adopt the sums' spelling of a name. Refuse scale and poly, which need rows."""
        if node.kind == "name":
            speller.find(node)
        elif any(part.kind == "call" and part.text in ("scale", "poly") for part in node.walk()):
            raise node.error("This needs the rows, not only their sums. Give lm the table.")

    formula = read_formula(text, find, lambda used: [name for name in names if name not in used])
    # Each column's position among the sums, under its name with and without backticks.
    positions: dict[str, int | None] = {INTERCEPT: ONES}
    positions |= {name: i for i, name in enumerate(names)}
    positions |= {spell_name(name): i for name, i in positions.items()}

    # A variable with no column of its own must be a factor, whose dummies are there.
    factors = {str(formula.response), *formula.predictors}.difference(positions)
    levels = {variable: [BASELINE, *_dummy_levels(variable, names)] for variable in factors}
    for variable in levels:
        if levels[variable] == [BASELINE]:  # it has no dummies either
            raise _no_column_error(variable, names)

    design = Design(formula, levels, widths={})
    design.given = sums.select(range(len(names)))  # a copy, out of reach of later edits
    y_recipe: Recipe = ((design.response, None),)
    design.places = [_position(recipe, positions, names) for recipe in [*design.recipes, y_recipe]]
    if not (formula.intercept or (sums.has_means and sums.n)):
        raise LinregError(
            "A model with no intercept needs the means and n. Give both, or keep the intercept."
        )
    return design


def _position(recipe: Recipe, positions: dict[str, int | None], names: list[str]) -> int | None:
    """The position of this column among the sums, or ONES (None) for the intercept.

    The column a:b may be there as b:a. `names` are those of the sums, for the message.
    """
    for name in (name_of(recipe), name_of(recipe[::-1])):
        if name in positions:
            return positions[name]
    raise _no_column_error(name_of(recipe), names)


def _no_column_error(name: str, names: list[str]) -> LinregError:
    return LinregError(
        f"The sums have no column {quoted(name)}. They have {listing(names)}. "
        "Use those, or give lm the rows."
    )


def _dummy_levels(variable: str, names: Sequence[str]) -> list[str]:
    """The levels of a factor that have a dummy among these names: "b", if there is "x:gb"."""
    pieces = [piece for name in names for piece in name.split(":")]
    matches = [re.fullmatch(re.escape(variable) + "(.+)", piece) for piece in pieces]
    return list(dict.fromkeys(match[1] for match in matches if match))  # without repeats
