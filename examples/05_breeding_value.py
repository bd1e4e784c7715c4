"""Predict a cow's breeding value from her relatives, with no data at all. Slides 12 to 14."""

from fractions import Fraction

from lesson import conclusion, question, section, try_this

from linreg import SumsOfProducts, lm
from linreg.core.two_predictors import partial_slope

question("""Y is a cow's breeding value, X is her mother's record and Z is her paternal
    half-sister's. Genetics gives their covariances. How much weight should each relative get?""")

VA, VE = Fraction(1), Fraction(3)  # the genetic variance, and that from the environment
VP = VA + VE
shared = 0  # the covariance of X and Z: the mother and the paternal half-sister are unrelated
covariances = [
    [VP, shared, VA / 2],
    [shared, VP, VA / 4],
    [VA / 2, VA / 4, VA],
]

section("By hand: covariances serve in place of the corrected sums (slide 6)")
b1 = partial_slope(Sxx=VP, Sxz=shared, Szz=VP, Sxy=VA / 2, Szy=VA / 4)
b2 = partial_slope(Sxx=VP, Sxz=shared, Szz=VP, Sxy=VA / 4, Szy=VA / 2)
h2 = VA / VP
print(f"by hand:   Y = {b1} X + {b2} Z")
print(f"slide 14:  Y = h^2 (X/2 + Z/4) = {h2 / 2} X + {h2 / 4} Z, as the heritability h^2 is {h2}")

section("With lm")
sums = SumsOfProducts.from_covariances(["X", "Z", "Y"], covariances)
b = lm("Y ~ X + Z", sums, arithmetic="fraction").coefficients
print(f"linreg:    Y = {b['X']} X + {b['Z']} Z")

if shared == 0:
    why = """On average she shares twice as many genes with the cow. The two records are
        uncorrelated, so each partial slope is just the simple slope."""
else:
    why = """The two records are correlated, so each partly repeats the other, and slide 14's simple
        slopes no longer apply."""
conclusion(f"""The mother's slope is {float(b1 / b2):g} times the half-sister's. {why} The
    covariances come from theory and not from a sample, so there are no standard errors.""")
try_this("""Suppose that the two relatives share a herd, and the environment that goes with it: set
    shared to VE / 3. What happens to Z's weight?""")

# Answer to "Try this": It falls from 1/16 to 1/30. The half-sister's record now partly repeats the
# mother's, so it adds less that is new.
