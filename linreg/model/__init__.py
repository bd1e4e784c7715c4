"""lm, Fit and the tools with R's names. Each checks its input, calls the core, and gives floats.

Start with fitting.py, which is `lm`.

fit.py           what lm returns                 anova.py         anova and drop1
variation.py     its sums of squares, unrounded  intervals.py     confint and combinations
notes.py         what is unusual about it        prediction.py    predict
results.py       how results print               effects.py       partial effects and vif
updating.py      update                          diagnostics.py   odd rows
given_sums.py    SumsOfProducts                  searching.py     step and all_subsets
routes.py        the three routes, on lists      submodels.py     equations with fewer terms
lists.py         checking those lists            simulation.py    simulate
matrix.py        Matrix, for any numbers         comparing.py     fits side by side
robust.py        unequal variances               validation.py    prediction_error
"""
