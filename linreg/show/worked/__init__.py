"""The parts of a worked solution. explain.py puts them in order.

Most functions here yield blocks: the paragraphs, equations and tables of a document.

fitted_equation.py    the equation, and its use    t_tests.py       standard errors, t, intervals
interpretation.py     each coefficient in words    f_tests.py       ANOVA, and two nested models
model.py              the model's assumptions      prediction.py    a new row, and its intervals
sums.py               the sums of products         coefficient.py   one coefficient in full
normal_equations.py   elimination; the inverse     robust.py        the sandwich, and Wald's F
fit_statistics.py     SSE, R-squared, F and AIC    weights.py       the wording for weights

equations.py writes a calculation, glossary.py defines words, and long_names.py shortens names.
"""
