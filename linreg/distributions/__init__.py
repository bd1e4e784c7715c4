"""Chapter 3. From a test statistic to a p-value. Read families.py, then special.py.

>>> round(TDist(10).sf(2.228), 3)
0.025
"""

from linreg.distributions.families import ChiSquaredDist, FDist, TDist, f_p_value, t_p_value

__all__ = ["ChiSquaredDist", "FDist", "TDist", "f_p_value", "t_p_value"]
