import decimal
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from helpers import close, hills31, refusal

from linreg import Matrix, Table, anova, diagnostics, explain, summary


@pytest.mark.parametrize("kind", [int, float, Fraction, Decimal])
def test_a_system_that_needs_a_swap_on_each_number_type(kind):
    A = Matrix([map(kind, row) for row in [[0, 2, 1], [1, 1, 1], [4, 0, 3]]])
    solution = A.solve(Matrix([kind(7), kind(6), kind(13)])).T.rows[0]
    assert list(map(float, solution)) == close([1, 2, 3])
    assert type(solution[0]) is (Fraction if kind is int else kind)
    assert float(A.determinant()) == close(-2)
    assert A.rank() == 3


@pytest.mark.parametrize("kind", [float, Fraction, Decimal])
def test_rounding_does_not_hide_a_singular_matrix(kind):
    A = Matrix([kind(f"0.{3 * i + j + 1}") for j in range(3)] for i in range(3))
    assert (A.rank(), A.determinant()) == (2, 0)
    assert "singular" in refusal(A.inverse)


def test_partial_pivoting_survives_a_tiny_corner():
    assert Matrix([[1e-20, 1.0], [1.0, 1.0]]).solve(Matrix([1.0, 2.0])).T.rows == [[1.0, 1.0]]


@pytest.mark.parametrize("seed", range(10))
def test_identities(seed):
    rng = random.Random(seed)
    A, B = (Matrix([[rng.randint(-99, 99) for _ in range(4)] for _ in range(4)]) for _ in "AB")
    assert A @ A.inverse() == Matrix.identity(4)
    assert (A @ B).T == B.T @ A.T
    assert (A @ B).determinant() == A.determinant() * B.determinant()
    assert A + A - B == 2 * A + -B


def test_steps_are_data():
    first, _ = Matrix([[1, 3], [2, 4]]).steps()
    assert first == (0, {1: Fraction(1, 2)}, [[2, 4], [0, 1]], 1)


def test_rank_of_other_shapes():
    assert Matrix([[0, 1, 2], [0, 2, 4]]).rank() == 1
    assert Matrix([[1, 0], [0, 0], [0, 1]]).rank() == 2


def test_bad_shapes():
    wide = Matrix([[1, 2]])
    assert "1 x 2" in refusal(lambda: wide @ wide)
    assert "1 x 2" in refusal(wide.determinant)
    assert "@" in refusal(lambda: wide * wide)
    assert "length" in refusal(Matrix, [[1], [1, 2]])
    assert "numbers" in refusal(Matrix, [["a"]])


def test_the_callers_decimal_context_is_neither_used_nor_changed():
    def results():
        fit = hills31("Time ~ poly(Distance, 2) + scale(Climb) * hilo")
        return [str(show(fit)) for show in (summary, anova, diagnostics, explain)], fit.fitted

    usual = results()
    with decimal.localcontext(decimal.Context(prec=3, traps=[decimal.Inexact])) as context:
        before = repr(context)
        assert results() == usual
        assert repr(decimal.getcontext()) == before


def test_lists_and_tables():
    A = Matrix(Table({"a": [2, 1], "b": [1, 3]}))
    assert A.rows == [[2, 1], [1, 3]]
    assert A.solve([4, 7]) == [1, 2] and A @ [1, 2] == [4, 7]
    assert "numbers" in refusal(Matrix, "ab")


def test_a_typeset_matrix_has_no_e_notation():
    typeset = Matrix([[1e-9, 2.5], [Decimal("2E+20"), Fraction(1, 3)]])._repr_latex_()
    assert r" 1 \cdot 10^{-9} & 2.5 \\ 2 \cdot 10^{20} & \tfrac{1}{3} " in typeset
