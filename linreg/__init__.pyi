# The public names, one to a line. Editors and type checkers read this list, as __init__.py does.

from linreg import datasets as datasets
from linreg import distributions as distributions
from linreg.data.reading import read_csv as read_csv
from linreg.data.table import Table as Table
from linreg.errors import LinregError as LinregError
from linreg.errors import LinregWarning as LinregWarning
from linreg.formula.tables import sort_by as sort_by
from linreg.formula.tables import subset as subset
from linreg.formula.tables import transform as transform
from linreg.model.anova import anova as anova
from linreg.model.anova import drop1 as drop1
from linreg.model.anova import regression_anova as regression_anova
from linreg.model.diagnostics import dfbetas as dfbetas
from linreg.model.diagnostics import diagnostics as diagnostics
from linreg.model.diagnostics import model_matrix as model_matrix
from linreg.model.diagnostics import outlier_test as outlier_test
from linreg.model.fit import Fit as Fit
from linreg.model.fitting import lm as lm
from linreg.model.intervals import confint as confint
from linreg.model.intervals import linear_combination as linear_combination
from linreg.model.intervals import vcov as vcov
from linreg.model.matrix import Matrix as Matrix
from linreg.model.partial import partial_regression as partial_regression
from linreg.model.partial import vif as vif
from linreg.model.prediction import predict as predict
from linreg.model.routes import minimize_sse as minimize_sse
from linreg.model.routes import normal_equations as normal_equations
from linreg.model.routes import two_predictors as two_predictors
from linreg.model.simulation import simulate as simulate
from linreg.model.standardizing import standardized_coefficients as standardized_coefficients
from linreg.model.subsets import all_subsets as all_subsets
from linreg.model.sums import SumsOfProducts as SumsOfProducts
from linreg.practice.workbook import workbook as workbook
from linreg.render.blocks import Heading as Heading
from linreg.render.joining import document as document
from linreg.show.data_plots import boxplot as boxplot
from linreg.show.data_plots import hist as hist
from linreg.show.data_plots import pairs as pairs
from linreg.show.explain import explain as explain
from linreg.show.plots import plot as plot
from linreg.show.report import report as report
from linreg.show.summary import summary as summary

__version__: str
