"""Results for people: the summary, the worked solution, the plots and the report.

Nothing here fits anything. Every number comes from the fit, the tools in model/, or the core.

summary.py       a fit's summary            explain.py      a worked solution, from worked/
description.py   a table's summary; cor     plots.py        plot, from pictures/
handing_in.py    report; other pages        data_plots.py   pairs, hist and boxplot
"""
