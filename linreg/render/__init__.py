"""Appendix. One document type, written as terminal text, Markdown or HTML.

Nothing here knows about regression. Users' text is escaped here, on the way out, and only here.
"""
