"""lm, Fit and the tools with R's names. Each checks its input, calls the core, and gives floats.

Start with lm.py, and then fit.py, which is what `lm` returns. Most tools are in the file of their
name. These are the others.

    anova.py                anova, regression_anova and drop1
    confint.py              confint and vcov
    linear_hypothesis.py    linear_combination and linear_hypothesis
    diagnostics.py          diagnostics, augment, dfbetas and outlier_test
    robust.py               robust standard errors, and breusch_pagan
    standardized.py         standardized_coefficients
    routes.py               minimize_sse, two_predictors and normal_equations

These serve the tools.

    arguments.py            checks on plain lists and numbers
    guesses.py              what other libraries call the parts of a fit
    notes.py                the sentences about what is unusual in a fit
    results.py              how results print, and hand out copies
    submodels.py            equations that have some of a fit's terms
    wald.py                 F for several claims about the coefficients
"""
