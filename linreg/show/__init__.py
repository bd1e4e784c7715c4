"""Results for people: the summary, the worked solution, the plots and the report.

Nothing here fits anything. Every number comes from the fit, the tools in model/, or the core.
"""
