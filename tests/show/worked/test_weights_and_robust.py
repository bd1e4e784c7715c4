"""Each phrase is said for exactly the kinds of fit of which it is true."""

import pytest
from helpers import random_data

from linreg import explain, lm

D = random_data(2)
KINDS = {
    "plain": {},
    "weighted": {"weights": "1 / x"},
    "robust": {"robust": "HC3"},
    "both": {"weights": "1 / x", "robust": "HC1"},
}
BRIEF, AT = {"brief": True}, {"at": {"x": 4, "z": 4}}
W, NO_W, R, NO_R = "weighted both", "plain robust", "robust both", "plain weighted"
# The question, and the kinds of fit for which each phrase is said.
CASES = [
    (None, {"The weights are 1 / x": W, "X'WX b = X'Wy": W, "X'X b = X'y": NO_W, "sum(w)": W}),
    (None, {"That is n,": NO_W, "the total weight": W, "weighted least": W, "det(X'WX)": W}),
    (None, {"weighted regression": W, "sum(w * x * y)": W, "about its weighted mean": W}),
    (None, {"have one variance": "plain", "sigma^2 / w": "weighted", "two assumptions": R}),
    (None, {"sigma^2 C": NO_R, "roughly follows": R, "about 95%": R, "diagonal of V": R}),
    (None, {"like X'WX": "both", "leverage, h": "robust", "may differ": "robust"}),
    ("sigma", {"weight is 1": "weighted", "rows together": "robust", "by sqrt(w)": W}),
    ("mse", {"an average variance": R, "the variance of the errors": "plain"}),
    ("f_p_value", {"Wald": R, "MSR": NO_R, "SSE": NO_R, "picks out one slope": R}),
    ("aic", {"sum(ln(w))": W, "with one variance": "robust", "proportion to 1 / w": "both"}),
    ("n", {"counts once": W}),
    ("x", {"times what it would be": NO_R, "describes the columns": R, "below is weighted": W}),
    (BRIEF, {"Wald's F": R, "are exact": NO_R, "(X'WX)^-1 X'Wy": W, "are known": "weighted"}),
    (AT, {"no prediction interval": R, "Its weight is 0.25": "weighted", "a' V a": R}),
    (AT, {"per unit of weight": "weighted", "95% confidence interval": f"{W} {NO_W}"}),
]


def said(fit, question=None):
    document = explain(fit, **question) if isinstance(question, dict) else explain(fit, question)
    return " ".join(str(document).split())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("question, phrases", CASES)
def test_the_words_suit_the_fit(kind, question, phrases):
    text = said(lm("y ~ x + z", D, **KINDS[kind]), question)
    assert {phrase for phrase in phrases if phrase in text} == {
        phrase for phrase, kinds in phrases.items() if kind in kinds.split()
    }


@pytest.mark.parametrize("weights, x", [(D["x"], 4), ("z^2", 4), ("x", 0), ("x", -1)])
def test_a_new_row_with_no_weight_has_only_a_confidence_interval(weights, x):
    text = said(lm("y ~ x", D, weights=weights), {"at": {"x": x}})
    assert "95% confidence" in text and "positive weight" in text and "95% prediction" not in text


def test_an_intercept_that_is_a_weighted_mean():
    assert "this is the weighted mean of y" in said(lm("y ~ 1", D, weights="x"))
    assert "weighted" not in said(lm("y ~ 1", D))


def test_a_sandwich_with_no_variance_for_a_coefficient():
    data = {"y": [1, 1, 2, 2, 4, 5, 9], "g": list("aabbccc")}
    text = said(lm("y ~ 0 + g", data, robust="HC1"))
    assert "gb rests only on rows" in text and "gc rests" not in text
    assert "sandwich gives no variance" in text and "no predictor" not in text
    assert "no predictor" in said(lm("y ~ 1", data, robust="HC1"))
