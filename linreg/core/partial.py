"""Does a mile take 7.88 minutes, or 6.19? What does a coefficient mean?

The simple regression on distance gave 7.88, and the plane gave 6.19. Both are right, because they
answer different questions.

The first compares races that differ by a mile, whatever their climbs. The longer ones climb more,
on the whole, so the 7.88 includes the time for that extra climb. It is called the total slope.

The second compares races that differ by a mile but have the same climb. It is called the partial
slope, or the slope with climb held fixed.

How can we hold a predictor fixed, when no two of the five rounds have the same number of parcels?
We take out of x and of y whatever a straight line in z accounts for, and compare what is left. If
the means lie on a plane, that is as good as holding z fixed. For x, what is left is ex, from the
last chapter. For y, the simple regression on z is 2.2 + 4.6 z, and we call its residuals ey.

    round    ex      ey
    1        -1.2    -1.4
    2        0.6     0.2
    3        -0.8    -2.6
    4        1       3
    5        0.4     0.8

Round 4 is 1 kilometre longer than is usual for its parcels, and takes 3 minutes longer. Over all
five rounds, the simple slope of ey on ex is exactly the plane's b1:

    b1 = sum(ex * ey) / sum(ex^2)
       = 7.2 / 3.6

That is no accident. Measure x, z and y from their means. Then ex is x less z times Sxz / Szz, and
ey is y less z times Szy / Szz. If you multiply out sum(ex * ey), you get the top of the last
chapter's formula for b1, and we know that sum(ex^2) is its bottom.

A plot of ey against ex is called an added-variable plot. It shows a partial slope as a plain line.
All this holds with more predictors too, if we take out all the others. pivots.py proves it.

A partial slope compares rows. It need not be what would happen if we changed x. Some third thing
that we have not measured, such as rough ground, may differ between those rows as well. Only the
way that the data was gathered, as in an experiment, or what we know of the subject, can rule that
out.

Lectures: slides 6 to 8, 34 and 35; STATS 191, "Interpretation". Next: variation.py.
"""

from .any_number import Number, Vector
from .sums import dot


def total_effect(b_x: Number, b_others: Vector, slopes_on_x: Vector) -> Number:
    """The slope of y on x when the other predictors are left out of the equation (slide 7).

    A round that is 1 kilometre longer takes 2 minutes more to drive. It also tends to have 0.8 more
    parcels, since that is the slope of z on x. Those take 3 minutes each, which makes 2.4. With z
    left out, x gets the credit for all 4.4 minutes.

    To see that this is always so, recall that b1 Sxx + b2 Sxz = Sxy. Divide that by Sxx:

        Sxy / Sxx = b1 + b2 Sxz / Sxx

    Which slope do we want? The data cannot say. It depends on why x and z move together.

    Suppose that the depot hands out the parcels first, and more parcels force a longer route. Then
    z lies behind both x and y, and is called a confounder. The total slope would blame the driving
    for the parcels' time, so we should hold z fixed.

    Or suppose that a longer route is itself the reason for more parcels, since it passes more
    doors. Then z is one of the ways in which x acts, and is called a mediator. If we ask what a
    longer route will cost, the total slope is the answer, and holding z fixed would hide part of
    it.

    >>> total_effect(b_x=2, b_others=[3], slopes_on_x=[0.8])
    4.4
    """
    return b_x + dot(b_others, slopes_on_x)


def standardized_coefficient(b_x: Number, sd_x: Number, sd_y: Number) -> Number:
    """The slope in standard deviations of y, for each standard deviation of x.

    A coefficient has units, so its size alone does not say how much a predictor matters. If x were
    in metres, b1 would be 0.002. This version stays the same in any units. It does depend on how
    widely x happens to vary in our data.

    >>> round(standardized_coefficient(2, sd_x=1.58, sd_y=7.58), 2)
    0.42
    """
    return b_x * sd_x / sd_y


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb
    >>> from .sums import S, simple_slope
    >>> extra_climb = simple_slope(S(distance, climb), S(distance, distance))
    >>> round(extra_climb, 3), round(total_effect(6.186, [6.829], [extra_climb]), 2)
    (0.248, 7.88)

    A race that is a mile longer tends to climb 248 feet more. So of its 7.88 extra minutes, 6.19 go
    with the mile itself, and 1.69 with that climb.

    Remember:

    - A coefficient compares rows that agree in the other predictors of that equation.
    - So when the other predictors change, its meaning changes, and usually its value too.

    Question 1. In the five rows, the simple slope of y on z is 4.6. How much of it comes by way of
    x? The slope of x on z is 0.8.

    Question 2. Can a total slope be positive when the partial slope is negative?

    Answer 1. An extra parcel comes with 0.8 kilometres, at 2 minutes each. That is 1.6 minutes, and
    the other 3 are the parcel's own.

    Answer 2. Yes, if the part that comes by way of z is large enough to outweigh it.

    >>> total_effect(b_x=-1, b_others=[3], slopes_on_x=[0.5])
    0.5
    """
