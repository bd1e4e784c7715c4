"""Results for people: the summary, the worked solution, the plots and the report.

Nothing here fits anything. Every number comes from the fit, the tools in model/, or the core.

summary.py         a fit's summary          explain.py      a worked solution, from worked/
table_summary.py   a table's summary        plot.py         plot, from pictures/
report.py          report and document      data_plots.py   pairs, hist and boxplot
"""
