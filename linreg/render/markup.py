"""What HTML, SVG and Markdown share."""

import base64
import html

from linreg.errors import printable


def escape(text: str) -> str:
    """A user's text, safe in HTML and SVG."""
    return html.escape(printable(text))


def data_link(svg: str) -> str:
    """A link that holds the picture itself."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
