import pytest

from linreg import LinregError, datasets, lm


def test_jupyter_shows_the_users_line_and_the_message():
    with pytest.raises(LinregError) as caught:
        lm("y ~ log(xx)", datasets.tiny())
    place, message = caught.value._render_traceback_()  # IPython calls this
    assert 'lm("y ~ log(xx)"' in place and place.count("File") == 1
    assert message == f"LinregError: {caught.value}"
