"""Appendix. Results for people: the summary, the worked solution, the plots and the report.

Nothing here fits anything. Every number comes from the fit and from chapter 6.
"""
