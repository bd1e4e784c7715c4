"""Predict a cow's breeding value from her relatives, with no data at all. Slides 12 to 14.

Y is her breeding value, X her mother's phenotype and Z her paternal half-sister's. Genetics gives
the covariances, and covariances are all that the slopes need.
"""

from fractions import Fraction

from lesson import section

from linreg import SumsOfProducts, lm

for VA, VE in ((Fraction(1), Fraction(3)), (Fraction(2), Fraction(3)), (Fraction(7), Fraction(4))):
    VP = VA + VE
    covariances = [
        [VP, 0, VA / 2],
        [0, VP, VA / 4],
        [VA / 2, VA / 4, VA],
    ]
    sums = SumsOfProducts.from_covariances(["X", "Z", "Y"], covariances)
    fit = lm("Y ~ X + Z", sums, arithmetic="fraction")
    h2, b = VA / VP, fit.coefficients

    section(f"VA = {VA} and VE = {VE}, so the heritability h^2 is {h2}")
    print(f"linreg:    Y = {b['X']} X + {b['Z']} Z")
    print(f"slide 14:  Y = h^2 (X/2 + Z/4) = {h2 / 2} X + {h2 / 4} Z")

print("", *fit.notes, sep="\n")
