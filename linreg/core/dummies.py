"""What if we knew only whether each race is high or low? How can a group be a predictor?

We turn the group into a number. Say that it rained on rounds 1, 3 and 5. Make a column g, with 1
for a wet round and 0 for a dry one. Such a column is called a dummy. Then fit y on x and g, with
the same formulas as before. We leave out the parcels, so as to keep to two predictors.

    fitted time = -0.2 + 4.4 x + 5 g

On a dry round, g is 0, and the last term is gone. On a wet round, it adds 5 minutes.

    dry time = -0.2 + 4.4 x
    wet time = 4.8 + 4.4 x

So one equation is two parallel lines. The dummy's coefficient is the gap between them: the
difference between a wet round and a dry round of the same length. If the true lines are parallel,
its t tests whether their gap is 0. Slide 15 puts the dummy first, so its b1 and b2 are the other
way round from ours.

A column of labels, such as "wet" and "dry", is called a factor, and its labels are its levels. Why
not give each level a dummy? Every round is either wet or dry, so those two dummies would add up to
the column of ones. We could add 7 to both of their coefficients, take 7 from b0, and change no
fitted value. The data could not choose between those answers.

So one level goes without a dummy, and is called the baseline. A factor with three levels gets two
dummies, and so on. Each one's coefficient is a difference from the baseline.

Lectures: slides 15 to 23 and 29; STATS 191, from "Categorical variables" on. Next: residuals.py.
"""

from .any_number import Vector


def dummy(labels: list[str], level: str) -> list[int]:
    """1 in the rows that have this level, and 0 in the others.

    >>> from .data import x, y
    >>> from .two_predictors import fit_plane
    >>> g = dummy(["wet", "dry", "wet", "dry", "wet"], "wet")
    >>> g, [round(b, 6) for b in fit_plane(x, g, y)]
    ([1, 0, 1, 0, 1], [-0.2, 4.4, 5.0])
    """
    return [1 if label == level else 0 for label in labels]


def interaction(x: Vector, z: Vector) -> Vector:
    """The product of two columns, row by row. As a predictor, it lets the lines' slopes differ.

    Rain might change the time for each kilometre, too. Fit a line to each group alone, and we get

        dry time = -5 + 6 x
        wet time = 6 + 4 x

    One equation can hold both, if it has x * g for a third predictor. That column is 0 on a dry
    round, and x on a wet one.

        fitted time = -5 + 6 x + 11 g - 2 (x * g)

    The first two coefficients are the baseline's line. The other two are what we must add to its
    intercept and its slope, to get the wet line. Notice that 11 is now the gap only where x is 0.
    To fit three predictors at once, and to test whether the slopes differ, we will need part 2.

    >>> interaction([1, 2, 3, 4, 5], [1, 0, 1, 0, 1])
    [1, 0, 3, 0, 5]
    """
    return [a * b for a, b in zip(x, z, strict=True)]


def review() -> None:
    """The races, what to remember, and two questions.

    Slide 19 calls a race high if it climbs more than 1,000 feet.

    >>> from .data import distance, climb, time
    >>> from .two_predictors import fit_plane
    >>> high = dummy(["high" if thousands > 1 else "low" for thousands in climb], "high")
    >>> [round(b, 2) for b in fit_plane(distance, high, time)]
    [-4.64, 6.87, 10.37]

    Both lines rise by 6.87 minutes a mile. On average, a high race takes about 10.37 minutes longer
    than a low race of the same distance. This fit has an SSE of 859, against 629 with the climb
    itself, so the grouping threw some information away. The plane is like a whole family of
    parallel lines, one for each climb (slide 22).

    Remember:

    - A dummy's coefficient is a difference from the baseline, with the other predictors held fixed.
    - A dummy alone gives parallel lines. An interaction lets their slopes differ.

    Question 1. What would the races' coefficients be if "high" were the baseline?

    Question 2. Why not code three kinds of weather as 1, 2 and 3, in one column?

    Answer 1. The lines stay as they are. The intercept becomes that of the high line, which is 5.72
    if we add before rounding. The gap changes its sign.

    >>> [round(b, 2) for b in fit_plane(distance, [1 - g for g in high], time)]
    [5.72, 6.87, -10.37]

    Answer 2. That would force the gap from the first kind to the second to equal the gap from the
    second to the third. Two dummies let the data choose each gap.
    """
