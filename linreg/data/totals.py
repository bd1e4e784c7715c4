"""Find a spreadsheet's totals rows. Fitted as data, one would ruin every result without a sign.

A word is not proof, since "Average" is also a rating and "Total" a breakfast cereal. Nor is one
small sum, which can be chance. A row sums up the others if:

1. it is their sum in two columns, or in one to four digits, not counting zeros at the end (round
   numbers add up by chance). It is then half its column's total;
2. it has a word such as "Total", "Mean" or "Max", and its numbers are what the word says;
3. it is at the foot of the table, and its whole label is a word such as "Total" or "Median";
4. it is at the foot with no label, and is the mean of every column or follows a totals row.

The foot is the last few rows. n is the number of rows, and `numeric` has the columns of numbers.
For such a column x, x.column holds its values, and x.gaps the rows that have none.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from fractions import Fraction

from linreg.data.cells import Cells
from linreg.data.variables import Labels, Numbers, faults_in
from linreg.precision.column import BLOCK, Column

_SUMS = {"total", "totals", "subtotal", "sum", "gesamt", "summe", "totaal", "totale"}
_MEANS = {"mean", "means", "average", "averages", "avg", "mittelwert", "moyenne", "promedio"}
_EITHER = {"all", "overall"}
_EXTREMES = {"min", "max", "minimum", "maximum"}
_PLAIN = {"total", "totals", "grand total", "subtotal", "sub total", "sum", "mean", "median"}
_PLAIN |= {"stdev", "std dev", "standard deviation", "minimum", "maximum"}
_OTHERS = {"median", "sd", "stdev", "std", "deviation", "count"}
_WORDS = _SUMS | _MEANS | _EITHER | _EXTREMES | _OTHERS
_NO_SIGNS = str.maketrans(":.,-_()*", " " * 8)

FOOT = 6  # how many rows at the end may be summaries or remarks
MOST_LABELS = 300  # a word in more rows than this is a level of a factor


def totals_rows(
    columns: dict[str, Cells], added_up: Set[str], row_names: Cells | None, lines: Sequence[int]
) -> list[int]:
    """The positions of the rows that sum up the others, by the four rules above.

    Only the columns named in `added_up` are read as numbers. `lines` has each row's line number.
    """
    numeric = []
    others = [row_names] if row_names else []  # the columns that may have a label such as "Total"
    for name, cells in columns.items():
        x = cells.variable if name in added_up else None
        if isinstance(x, Numbers) and not x.logical:
            numeric.append(x)
        if not isinstance(x, Numbers) or faults_in(x.gaps):
            others.append(cells)
    n = len(lines)
    if n < 3 or not numeric:
        return []
    labels = _summary_labels(others)
    found = {*_rows_of_sums(numeric, n), *_rows_that_match_labels(numeric, labels, n)}

    # Rules 3 and 4. Walk up the foot, for as long as its rows are summaries or have no label.
    unlabelled = _unlabelled(others, lines)
    once = {label for label, count in Counter(labels.values()).items() if count == 1}
    for row in reversed(_foot(n)):
        if labels.get(row) in _PLAIN & once or (row in unlabelled and _is_mean(numeric, row)):
            found.add(row)
        is_remark = all(row in x.gaps for x in numeric)
        if not (is_remark or row in found or row in labels or row in unlabelled):
            break
    for row in _foot(n):
        # A row just under a totals row is one too, if it has a summary word or no label.
        if row - 1 in found and (row in unlabelled or row in labels):
            found.add(row)
    return sorted(found)


def _foot(n: int) -> range:
    """The last few rows of a table of n."""
    return range(max(2, n - FOOT), n)


# Rule 1.


def _rows_of_sums(numeric: Sequence[Numbers], n: int) -> Iterator[int]:
    """The rows that hold the sum of the others in several columns, or exactly in one."""
    evidence: dict[int, list[Numbers]] = {}  # for each row, the columns in which it is a sum
    for x in numeric:
        for row, rows in _possible_sums(x, n).items():
            if row not in x.gaps and _Summary(x, [i for i in rows if i != row]).stands_out(row):
                evidence.setdefault(row, []).append(x)

    for row, columns in evidence.items():
        # Several means two columns or more, and at least a third of them.
        in_several = len(columns) > 1 and 3 * len(columns) >= len(numeric)
        has_four_digits = sum(len(_digits(x.column[row])) for x in columns) >= 4
        if (in_several and has_four_digits) or any(_is_long_exact_sum(x, row) for x in columns):
            yield row


def _possible_sums(x: Numbers, n: int) -> dict[int, range]:
    """The rows of one column that may be a sum, each with the rows that it would add up."""
    if n > BLOCK and _is_too_small_for_a_sum(x.column):
        return {}
    total = x.column.total() - x.column.take(list(x.gaps)).total()
    # A row that is the sum of all the others is half the total, give or take 0.2%.
    low, high = sorted([total * Fraction(499, 1000), total * Fraction(501, 1000)])
    halves = x.column.rows_between(low, high)[:2] if total else []
    possible = {row: range(n) for row in halves}
    # In the foot, more summaries may follow a sum. So compare each row with the total above it.
    for row in reversed(_foot(n)):
        if row not in x.gaps:
            total -= x.column[row]
            if _is_close(x.column[row], total):
                possible.setdefault(row, range(row))
    return possible


def _digits(value: Fraction) -> str:
    """Up to twelve digits, from the first that is not 0: "1250" for 1250, and "125" for -0.0125."""
    before_exponent = f"{abs(float(value)):.12g}".partition("e")[0]
    return before_exponent.replace(".", "").lstrip("0")


def _is_too_small_for_a_sum(column: Column) -> bool:
    """Is every value of a long column surely too small to be the sum of the rest?"""
    # Judge from 100 evenly spaced rows: the rest should add up to over n / 2 of their smallest.
    smallest, _ = column.take(range(0, len(column), len(column) // 100)).extremes()
    return column.is_surely_below(smallest * len(column) / 2)


def _is_long_exact_sum(x: Numbers, row: int) -> bool:
    """Has the row's value four digits, and is it exactly the sum of the rest, or of those above?"""
    value = x.column[row]
    # A value that is the sum of all the others is half of its column's total.
    sums = _Summary(x, range(len(x.column))).total / 2, _Summary(x, range(row)).total
    return len(_digits(value).rstrip("0")) >= 4 and value in sums


def _is_close(value: Fraction, total: Fraction) -> bool:
    """Is the value not 0, and within 0.2% of the total?"""
    return value != 0 and 500 * abs(value - total) <= abs(total)


# Rule 2.


def _summary_labels(columns: Sequence[Cells]) -> dict[int, str]:
    """The rows that have a word such as "Total" in a cell, each with that cell in lower case."""
    labels: dict[int, str] = {}
    for column in columns:
        found, start = {}, 0
        for block in column.blocks:
            text = block.lower().translate(_NO_SIGNS)
            # Look at single rows only in a block that has one of the words.
            if not _WORDS.isdisjoint(text.split()):
                for row, words in enumerate(map(str.split, text.split("\n")), start):
                    if not _WORDS.isdisjoint(words):
                        found[row] = " ".join(words)
            start += block.count("\n") + 1
        if len(found) <= MOST_LABELS:
            labels = found | labels
    return dict(sorted(labels.items()))


def _rows_that_match_labels(
    numeric: Sequence[Numbers], labels: Mapping[int, str], n: int
) -> Iterator[int]:
    """The labelled rows whose numbers are the sum, mean or extreme that the label says.

    `labels` gives such a row's label, as in {12: "grand total"}, and n is the number of rows.
    A sum may be that of all the data, or of the group since the last such label.
    """
    if not labels:
        return
    # For each column, a summary of the rows that have no such label.
    data = [_Summary(x, [row for row in range(n) if row not in labels]) for x in numeric]
    counts, previous = Counter(labels.values()), -1
    for row, label in labels.items():
        words, is_unique = set(label.split()), counts[label] == 1
        # The columns in which this row has a number.
        filled = [summary for summary in data if row not in summary.x.gaps]

        # Count the columns in which this row is the sum, and those in which it is the mean.
        sums = 0
        if words & _SUMS or (words & _EITHER and is_unique):
            for summary in filled:
                group = _Summary(summary.x, range(previous + 1, row))
                if summary.has_sum(row) or group.has_sum(row):
                    sums += 1
        means = sum(summary.has_mean(row) for summary in filled)

        # "Total" needs one column to agree. "Total Raisin Bran" may be a name, and needs two.
        # Also, a sum must hold in a third of the columns, a mean in over half, an extreme in all.
        needed = 1 if len(words) == 1 or label in _PLAIN else 2
        is_sum = sums >= min(needed, len(filled)) and 3 * sums >= len(filled)
        is_mean = words & (_MEANS | _EITHER) and means >= needed and 2 * means > len(filled)
        is_extreme = label in _EXTREMES and all(summary.has_extreme(row) for summary in filled)
        if filled and (is_sum or (is_unique and (is_mean or is_extreme))):
            yield row
        previous = row


class _Summary:
    """Tests whether a row's value, perhaps rounded, is the sum, mean or extreme of some rows."""

    def __init__(self, x: Numbers, rows: Sequence[int]) -> None:
        self.x = x
        self.values = x.column.take([row for row in rows if row not in x.gaps])
        self.n, self.total = len(self.values), self.values.total()

    def has_sum(self, row: int) -> bool:
        """Is the row's value close to the sum, and are two or more of the values added not 0?"""
        return _is_close(self.x.column[row], self.total) and sum(self.values.truths()) > 1

    def stands_out(self, row: int) -> bool:
        """Is the row's value the sum of three or more that are not 0, and larger than any of them?

        A sum of rounded values may be a little off. But so is the last of 1, 2, 4, 8, 16, ..., so
        an inexact sum must be over three times the largest.
        """
        if sum(self.values.truths()) < 3:  # a value is true if it is not 0
            return False
        value, largest = self.x.column[row], max(map(abs, self.values.extremes()))
        times = 1 if value == self.total else 3
        return _is_close(value, self.total) and abs(value) > times * largest

    def has_mean(self, row: int) -> bool:
        return self.n > 1 and _rounds_to(self.total / self.n, self.x.column[row])

    def has_extreme(self, row: int) -> bool:
        ends = self.values.extremes() if self.n > 1 else ()
        return any(_rounds_to(end, self.x.column[row]) for end in ends)


def _rounds_to(exact: Fraction, shown: Fraction) -> bool:
    """Could `shown` be `exact`, rounded to as many decimals as `shown` has?"""
    # Find the place of the last digit: 1/100 for 3.14.
    last_digit = Fraction(1)
    while shown % last_digit:
        last_digit /= 10
    return abs(shown - exact) <= max(last_digit / 2, abs(shown) / 10**6)


# Rule 4.


def _unlabelled(columns: Sequence[Cells], lines: Sequence[int]) -> set[int]:
    """The rows of the foot that lack a label which all above it have, or follow an empty line."""
    foot, rows = _foot(len(lines)), set[int]()
    for column in columns:
        # A quick first test: is there an empty cell in the last two blocks?
        ends_blank = "\n\n" in "\n".join(column.blocks[-2:]) + "\n"
        if ends_blank and isinstance(column.variable, Labels):
            blanks = column.variable.gaps
            if min(blanks, default=0) in foot:
                rows.update(blanks)
    for row in foot:
        # Line numbers that rise in step with the rows show that no line was skipped.
        none_empty_above = lines[row - 1] - lines[0] == row - 1
        if lines[row] > lines[row - 1] + 1 and none_empty_above:
            rows.update(range(row, len(lines)))
    return rows


def _is_mean(numeric: Sequence[Numbers], row: int) -> bool:
    """Has the row two numbers or more, each the mean of the rows above it?"""
    here = [x for x in numeric if row not in x.gaps]
    return len(here) > 1 and all(_Summary(x, range(row)).has_mean(row) for x in here)
