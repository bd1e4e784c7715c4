"""The parts of a worked solution. explain.py puts them in order.

equation.py      the fitted equation        uncertainty.py    t tests and intervals
meaning.py       each coefficient in words  coefficient.py    one coefficient, taken apart
setting_up.py    the model and the sums     testing.py        F tests
solving.py       the normal equations       board.py          how a calculation is written
overall.py       SSE, R-squared and F       finishing.py      definitions, and long names
unequal.py       weights and robust errors
"""
