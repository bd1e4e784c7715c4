"""lm, Fit and the tools with R's names. Each checks its input, calls the core, and gives floats.

fitting.py       lm                              fit.py          Fit
routes.py        the three routes, on lists      notes.py        what is unusual about a fit
inputs.py        checking those lists            results.py      how results print
matrix.py        Matrix, for any numbers         sums.py         SumsOfProducts
anova.py         anova and drop1                 submodels.py    equations with fewer terms
intervals.py     confint and combinations        subsets.py      all_subsets
prediction.py    predict                         stepwise.py     step
partial.py       partial effects and vif         updating.py     update
diagnostics.py   odd rows                        influence.py    their figures, with all digits
simulation.py    simulate                        standardizing.py  slopes in sds
"""
