"""Find what a file of Python defines. The workbook blanks these, and the book gives each a section.

`ast` gives a file's code as a tree of nodes, such as functions and classes.
"""

import ast

Definition = ast.FunctionDef | ast.ClassDef


def definitions(tree: ast.Module | ast.ClassDef, prefix: str = "") -> dict[str, Definition]:
    """The functions, classes and methods in order, each under its name after the prefix.

    >>> list(definitions(ast.parse("class Matrix:\\n    def T(self): ..."), "matrix."))
    ['matrix.Matrix', 'matrix.Matrix.T']
    """
    found: dict[str, Definition] = {}
    for node in tree.body:
        if isinstance(node, Definition):
            found[prefix + node.name] = node
        if isinstance(node, ast.ClassDef):
            found |= definitions(node, f"{prefix}{node.name}.")
    return found
