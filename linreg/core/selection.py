"""We could give the races more columns. Which equation should we choose?

SSE cannot say, and nor can R-squared, since no added column ever makes them worse. But a useless
column does harm. Its coefficient is fitted to the errors of these rows, and new rows will have
other errors.

So each score in this chapter has two parts: a measure of misfit, and a charge for each coefficient.
Lower is better. We take the sizes of the charges on trust. The five rows allow these equations:

    predictors    SSE     Cp      AIC
    x             36.4    17.2    30.1
    z             18.4    8.2     26.7
    x and z       4       3       21.1

Here the second predictor more than pays its charge. That is not a test: even with many rows, a
useless column lowers AIC about one time in six. A score is for comparing, and it can compare only
equations for the same response, fitted to the same rows.

With a few candidates we can score every equation: six give 63 (slide 32). With many, a stepwise
search adds or drops one at a time, for as long as that lowers the score.

A search biases all that follows it. It keeps the columns that happened to look good in these rows,
whether by merit or by luck. So their coefficients tend to be too far from 0, their p-values too
small, and their intervals too narrow. Among 20 useless candidates, we should expect one to have a
p-value below 0.05. To judge the chosen equation, try it on new rows. Or split the rows into groups,
called folds, and predict each fold from the others, as validation.py does. The whole search must
then be repeated without each fold.

These scores aim at prediction, or at finding a short equation. They cannot tell a confounder from
a mediator, so they cannot say what to hold fixed.

Lectures: slides 32 and 33. This is the end of part 2. Next: projection.py.
"""

from math import pi

from .any_number import Number, ln


def mallows_cp(SSE: Number, MSE_full: Number, n: Number, p: Number) -> Number:
    """Mallows' Cp: SSE in units of sigma^2, less n, plus a charge of 2 for each coefficient.

    For sigma^2, we use the MSE of the equation that has all the candidates. If an equation leaves
    out nothing that matters, its SSE is about n - p - 1 of those units. Its Cp is then about p + 1.
    A much larger Cp suggests that something is missing. For the equation with all the candidates,
    it is always exactly p + 1.

    >>> mallows_cp(SSE=18.4, MSE_full=2, n=5, p=1)  # z alone: 9.2 - 5 + 4
    8.2
    """
    return SSE / MSE_full - n + 2 * (p + 1)


def misfit(SSE: Number, n: Number) -> Number:
    """The measure of misfit in AIC and BIC. It is n times the log of SSE, plus a constant.

    The constant depends only on n, so it is the same for every equation. Because of the log, only
    ratios matter: to halve SSE lowers the misfit by n ln(2), whatever the units of y. Here ln is
    the natural log, which Python calls `math.log`.

    You may meet this elsewhere as -2 times the log-likelihood, for normal errors. The likelihood
    says how probable the data would be under a model, and that is where the constant comes from.

    >>> round(misfit(SSE=4, n=5), 2), round(misfit(SSE=8, n=5), 2)  # they differ by 5 ln(2)
    (13.07, 16.54)
    """
    return n * (ln(SSE / n * 2 * pi) + 1)


def aic(SSE: Number, n: Number, p: Number) -> Number:
    """Akaike's criterion, AIC. It charges 2 for each of the p + 1 coefficients, and 2 for sigma.

    >>> round(aic(SSE=4, n=5, p=2), 2)  # 13.07 + 8
    21.07
    """
    return misfit(SSE, n) + 2 * (p + 2)


def bic(SSE: Number, n: Number, p: Number) -> Number:
    """The Bayesian criterion, BIC. It charges ln(n) in place of 2.

    That is more once there are 8 rows or over, so BIC then leans to shorter equations than AIC.

    >>> round(bic(SSE=4, n=5, p=2), 2)  # 13.07 + 1.609 * 4
    19.51
    """
    return misfit(SSE, n) + ln(n) * (p + 2)


def short_aic(SSE: Number, n: Number, p: Number) -> Number:
    """A shorter AIC, which some tools print. It lacks the parts that every equation shares.

    >>> round(short_aic(SSE=4, n=5, p=2), 2)
    4.88
    """
    return n * ln(SSE / n) + 2 * (p + 1)


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb, time
    >>> from .dummies import interaction
    >>> from .normal_equations import regress
    >>> columns = [[1] * 31, distance, climb, interaction(distance, climb)]
    >>> for p in [1, 2, 3]:
    ...     b, SSE, C = regress(columns[: p + 1], time)
    ...     print(p, round(SSE, 1), round(aic(SSE, 31, p), 1))
    1 1473.5 213.7
    2 628.7 189.3
    3 623.4 191.0

    Adding climb to distance lowers AIC by 24. Adding their product lowers SSE a little, but not by
    enough to pay its charge. Of these three, AIC chooses the plane.

    Remember:

    - A score is misfit plus a charge for each coefficient. Only differences in it matter.
    - After a search, the usual p-values and intervals flatter the equation that it chose.

    Question 1. One equation for time has an AIC of 189. One for the log of time has an AIC of -20.
    Which is better?

    Question 2. You search 100 columns of pure noise, and keep the best three. Each has a p-value
    below 0.05. What have you found?

    Answer 1. These scores cannot say. The responses differ, so their SSEs are in different units.

    Answer 2. Nothing. About five of the 100 should do that well by chance, and a search picks out
    just such columns.
    """
