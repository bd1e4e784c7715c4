"""The design matrix, as a table."""

from linreg.data.table import Table
from linreg.model.fit import Fit, checked
from linreg.public import public


@public()
def model_matrix(fit: Fit) -> Table:
    """The design matrix X.

    >>> from linreg import lm
    >>> print(model_matrix(lm("y ~ g", {"y": [1, 2, 4], "g": ["a", "b", "b"]})))
       (Intercept)  gb
    1            1   0
    2            1   1
    3            1   1
    """
    columns = (column.plain(fit.arithmetic) for column in checked(fit)._sample.X)
    return Table(dict(zip(fit.names, columns, strict=True)), fit.row_names, copy=False)
