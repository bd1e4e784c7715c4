"""The parts of a worked solution. explain.py puts them in order.

equation.py      the fitted equation        coefficient.py    one coefficient, taken apart
meaning.py       each coefficient in words  testing.py        F tests
setting_up.py    the model and the sums     brief.py          all of it in a page
solving.py       the elimination            board.py          how a calculation is written
inverting.py     the inverse                glossary.py       words, defined on first use
overall.py       SSE, R-squared and F       abbreviation.py   numbers for long names
uncertainty.py   t tests and intervals
"""
