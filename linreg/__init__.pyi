# The public names, one to a line. Editors and type checkers read this list, as __init__.py does.

from linreg import datasets as datasets
from linreg import distributions as distributions
from linreg.algebra.matrix import Matrix as Matrix
from linreg.data.reading import read_csv as read_csv
from linreg.data.table import Table as Table
from linreg.errors import LinregError as LinregError
from linreg.errors import LinregWarning as LinregWarning
from linreg.fitting.descent import minimize_sse as minimize_sse
from linreg.fitting.normal_equations import normal_equations as normal_equations
from linreg.fitting.sums import SumsOfProducts as SumsOfProducts
from linreg.fitting.two_predictors import two_predictors as two_predictors
from linreg.model.anova import anova as anova
from linreg.model.anova import drop1 as drop1
from linreg.model.anova import regression_anova as regression_anova
from linreg.model.diagnostics import diagnostics as diagnostics
from linreg.model.diagnostics import model_matrix as model_matrix
from linreg.model.fit import Fit as Fit
from linreg.model.fitting import lm as lm
from linreg.model.intervals import confint as confint
from linreg.model.intervals import linear_combination as linear_combination
from linreg.model.intervals import predict as predict
from linreg.model.intervals import vcov as vcov
from linreg.model.partial import partial_regression as partial_regression
from linreg.model.partial import standardized_coefficients as standardized_coefficients
from linreg.model.partial import vif as vif
from linreg.model.simulation import simulate as simulate
from linreg.model.subsets import all_subsets as all_subsets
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
