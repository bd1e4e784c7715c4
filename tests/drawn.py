"""What a figure shows, for the tests."""

from xml.etree import ElementTree

from linreg.render.chart import Cloud, Line


def svg_texts(figure):
    return [node.text for node in ElementTree.fromstring(figure.to_svg()).findall(".//{*}text")]


def words(figure):
    return " ".join(text for text in svg_texts(figure) if text)


def marks(figure, kind):
    return [mark for mark in figure.charts[0].marks if isinstance(mark, kind) and mark.points]


def points(figure):
    return [point for cloud in marks(figure, Cloud) for point in cloud.points]


def lines(figure, dashed=False):
    return [line.points for line in marks(figure, Line) if line.dashed == dashed]


def keyed(figure, legend):
    """The points of the mark that has this legend."""
    return dict(figure.charts[0].legend)[legend].points


def legend(figure):
    return [text for text, _ in figure.charts[0].legend]


def labels(figure):
    return [label.text for label in figure.charts[0].labels]


def caption(figure, panel=0):
    chart = figure.charts[panel]
    return " ".join(sentence for sentence in chart.notes if sentence)
