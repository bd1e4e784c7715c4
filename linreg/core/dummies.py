"""How can a group be a predictor, and why is one of its columns dropped?

A factor is a column of labels, and its different labels are its levels. Each level can have a
dummy: a column with 1 in that level's rows, and 0 elsewhere. But every row has exactly one level,
so the dummies add up to the column of ones:

    climb    ones   high   low
    high       1      1     0
    low        1      0     1

Adding 5 to b0 and taking 5 from both dummies' coefficients would change no fitted value. The data
cannot choose between those answers, and the last pivot is 0. So we drop the first level's dummy.
That level is the baseline, and each other level's coefficient is a difference from it.

With a number x and a dummy z, the equation b0 + b1 x + b2 z is two parallel lines, b2 apart. To
let their slopes differ, add the interaction: the column x * z, with the coefficient b3. (Slide 15
puts z before x, so its b1 and b2 are the other way round.)

    where z = 0:    b0        +  b1 x
    where z = 1:   (b0 + b2)  + (b1 + b3) x

Lectures: slides 15, 16 and 29; STATS 191, from "Categorical variables" on. Next: projection.py.
"""

from .matrix import Vector


def dummy(labels: list[str], level: str) -> list[int]:
    """1 in the rows that have this level, and 0 in the others.

    >>> dummy(["low", "high", "low"], "low")
    [1, 0, 1]
    """
    return [1 if label == level else 0 for label in labels]


def interaction(x: Vector, z: Vector) -> Vector:
    """The product of two columns, row by row.

    >>> interaction([2.5, 6.0, 7.5], [1, 0, 1])
    [2.5, 0.0, 7.5]
    """
    return [a * b for a, b in zip(x, z, strict=True)]
