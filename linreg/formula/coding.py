"""Which dummies does each term get? core/dummies.py says why one of a factor's is dropped.

The same goes for interactions. The columns of x:g add up to x, so g loses its first dummy there
too if x is in the model. R's rule, which we follow, is a little wider: it is enough that some
earlier term contains x. Otherwise g keeps all its dummies.

A column of X is a product of parts, and its recipe lists them. A part is one of these:

    ("x", None)          the number x
    ("g", "b")           the dummy for level b of the factor g
    ("poly(x, 3)", 2)    the second column of poly(x, 3)

So the recipe of the column x:gb is (("x", None), ("g", "b")).
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product
from operator import mul

from linreg.core.dummies import dummy
from linreg.data.variables import Labels, Numbers
from linreg.errors import LinregError
from linreg.formula.functions import Evaluated
from linreg.formula.terms import Term
from linreg.precision.column import Column

Part = tuple[str, str | int | None]
Recipe = tuple[Part, ...]
Coding = list[list[Part]]  # of one term: for each of its variables, the parts that it contributes


def code(
    terms: list[Term], intercept: bool, levels: Mapping[str, list[str]], widths: Mapping[str, int]
) -> dict[Term, Coding]:
    """The Coding of each term.

    `levels` has each factor's levels, and `widths` the number of columns of each poly.

    >>> codings = code([("g",), ("x", "g")], True, {"g": ["a", "b"]}, {})
    >>> [name_of(recipe) for coding in codings.values() for recipe in recipes_of(coding)]
    ['gb', 'x:ga', 'x:gb']
    """
    codings: dict[Term, Coding] = {}
    has_ones = intercept
    for term in terms:
        choices: Coding = []
        for variable in term:
            if variable in levels:
                rest = set(term) - {variable}
                # Drop the first dummy if the factor is alone, or an earlier term has the rest.
                drop_first = not rest or any(rest.issubset(earlier) for earlier in codings)
                if not has_ones:  # with no intercept, the first factor keeps all its dummies
                    drop_first, has_ones = False, True
                coded = levels[variable][1:] if drop_first else levels[variable]
                choices.append([(variable, level) for level in coded])
            elif widths.get(variable, 1) > 1:
                choices.append([(variable, k + 1) for k in range(widths[variable])])
            else:
                choices.append([(variable, None)])
        codings[term] = choices
    return codings


def recipes_of(coding: Coding) -> list[Recipe]:
    """A recipe for each of a term's columns. As in R, the first variable changes fastest."""
    # `product` changes its last list fastest, so reverse the lists, and then each result.
    return [parts[::-1] for parts in product(*coding[::-1])]


def name_of(recipe: Recipe) -> str:
    """R's name for a column: "x:gb" for (("x", None), ("g", "b"))."""
    names = (variable + ("" if which is None else str(which)) for variable, which in recipe)
    return ":".join(names) or "(Intercept)"


def build(
    recipes: list[Recipe], values: Mapping[str, Evaluated], rows: Sequence[int]
) -> list[Column]:
    """The design matrix's column for each recipe, in these rows.

    Each part, such as x or the dummy of one level, is made once. A column is the product of its
    parts, and the intercept, which has none, is all ones.
    """
    parts: dict[Part, Column] = {}
    for variable, value in values.items():
        if isinstance(value, Labels):
            # The levels whose dummies some recipe needs.
            wanted = {which for recipe in recipes for name, which in recipe if name == variable}
            labels = [value.labels[row] for row in rows]
            for level in wanted:
                parts[variable, level] = Column.of_truths(dummy(labels, str(level)))
        else:
            several = [value] if isinstance(value, Numbers) else value
            parts |= {(variable, k): x.column.take(rows) for k, x in enumerate(several, start=1)}
            parts[variable, None] = parts[variable, 1]  # a plain number has just one column
    ones = Column.constant(1, len(rows))
    try:
        return [reduce(mul, [parts[part] for part in r]) if r else ones for r in recipes]
    except OverflowError:
        raise LinregError("An interaction makes too huge a number. Use fewer variables.") from None
