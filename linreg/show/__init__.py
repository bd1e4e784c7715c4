"""Results for people: the summary, the worked solution, the plots and the report.

Nothing here fits anything. Every number comes from the fit, the tools in model/, or the core.

summary.py       a fit's summary            explain.py      a worked solution, from worked/
description.py   a table's summary; cor     plots.py        plot, from pictures/
first_look.py    linreg describe            data_plots.py   pairs, hist and boxplot
quartiles.py     five numbers               report.py       one page to hand in
"""
