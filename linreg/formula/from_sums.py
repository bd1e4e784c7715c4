"""Match a formula to sums of products, when there are no rows (slide 5).

Nothing new can be calculated without rows, so each column must be there already, under R's name
for it: "x", "log(x)", "factor(g)2" or "x:factor(g)2".
"""

import re

from linreg.data.table import Table
from linreg.errors import LinregError, listing, quoted
from linreg.formula.coding import Recipe, code, name_of
from linreg.formula.design import Design
from linreg.formula.evaluate import Evaluator
from linreg.formula.parser import Node, spell_name
from linreg.formula.terms import Formula
from linreg.precision.sums import Sums

BASELINE = "(baseline)"  # the sums do not name the level that has no dummy


def design_from_sums(text: str, sums: Sums) -> Design:
    names = sums.names[1:]
    speller = Evaluator(Table({name: [] for name in names}))

    def find(node: Node) -> None:
        if node.kind == "name":
            speller.find(node)
        elif any(part.kind == "call" and part.text in ("scale", "poly") for part in node.walk()):
            raise node.error("This needs the rows, not only their sums. Give lm the table.")

    formula = Formula(text, find, lambda used: [name for name in names if name not in used])
    places = {name: i for i, name in enumerate(sums.names)}
    places |= {spell_name(name): i for name, i in places.items()}

    levels = {}
    for variable in formula.variables.keys() - places:
        pieces = (piece for name in names for piece in name.split(":"))
        found = (re.fullmatch(re.escape(variable) + "(.+)", piece) for piece in pieces)
        levels[variable] = [BASELINE, *dict.fromkeys(match[1] for match in found if match)]

    def place(recipe: Recipe) -> int:
        for name in (name_of(recipe), name_of(recipe[::-1])):
            if name in places:
                return places[name]
        raise LinregError(
            f"The sums have no column {quoted(name_of(recipe))}. They have {listing(names)}. "
            "Use those, or give lm the rows."
        )

    for variable, some in levels.items():
        if some == [BASELINE]:  # it has no dummies either, so this raises the refusal
            place(((variable, None),))
    codings = code(formula.terms, formula.intercept, levels, {})
    design = Design(formula, {coding.term: coding.recipes() for coding in codings}, levels)
    design.sums, design.places = sums, list(map(place, design.recipes))
    design.response_place = place(((design.response, None),))
    if not (sums.has_means or formula.intercept):
        raise LinregError("A model with no intercept needs the means. Give them, or keep it.")
    return design
