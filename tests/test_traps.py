"""Small inputs that other tools get wrong."""

import pytest
from helpers import close, refusal, stored

from linreg import anova, diagnostics, lm, predict


def mentions(text, words):
    return all(word.lower() in text.lower() for word in words)


@pytest.mark.parametrize("trap", stored("traps.json"), ids=lambda trap: trap["name"])
def test_trap(trap):
    formula, data, expect = trap["formula"], trap["data"], trap["expect"]
    if "error" in expect:
        assert mentions(refusal(lm, formula, data), expect["error"])
        return
    fit = lm(formula, data)
    for key, want in expect.items():
        if key == "note":
            assert mentions(" ".join(fit.notes), want)
        elif key == "names":
            assert list(fit.coefficients) == want
        elif key == "coefficients":
            assert list(fit.coefficients.values()) == close(want)
        elif key == "last_row":
            assert {name: diagnostics(fit)[name][-1] for name in want} == close(want)
        elif key == "predict" and "error" in want:
            assert mentions(refusal(predict, fit, want["data"]), want["error"])
        elif key == "predict":
            assert predict(fit, want["data"])["fit"] == close(want["fit"])
        elif key == "compare" and "error" in want:
            assert mentions(refusal(anova, lm(want["smaller"], data), fit), want["error"])
        elif key == "compare":
            assert anova(lm(want["smaller"], data), fit)["Df"][1] == want["df"]
        else:
            assert getattr(fit, key) == close(want)
