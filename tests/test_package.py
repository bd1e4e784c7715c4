"""The docs tell the truth, and the package keeps its shape."""

import ast
import doctest
import graphlib
import inspect
import pkgutil
import re
import shlex
import sys
from functools import cache

import pytest
from helpers import ROOT, refusal

import linreg
from linreg.cli import main

README = (ROOT / "README.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"```sh\n(.*)\n```", README)


def test_the_readmes_code_and_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", README, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(code, {}, "README", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.failed == 0 and result.attempted > 6


def test_the_readmes_page_is_lesson_1_and_prints_what_it_shows(capsys):
    (page,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    (printed,) = re.findall(r"```text\n(.*?)```", README, re.DOTALL)
    exec(page, {})
    assert capsys.readouterr().out == printed
    lesson = (ROOT / "examples" / "01_three_routes.py").read_text(encoding="utf-8")
    assert page.partition("\n\n")[2] in lesson


def test_the_readmes_commands(capsys):
    assert main(shlex.split(COMMANDS[0])[3:]) == 0
    assert "12080.7" in capsys.readouterr().out
    assert COMMANDS[1].replace(" && ", "\n") in (ROOT / ".ci" / "run").read_text()


@pytest.mark.parametrize("page", ["", "linreg", "examples", "tests"])
def test_links(page):
    text = (ROOT / page / "README.md").read_text(encoding="utf-8")
    assert [to for to in re.findall(r"\]\((.*?)\)", text) if not (ROOT / page / to).exists()] == []


@pytest.mark.parametrize("name", linreg.__all__)
def test_each_public_name_has_an_example_and_a_place_in_the_reference(name):
    assert ">>>" in getattr(linreg, name).__doc__
    assert name in (ROOT / "linreg" / "README.md").read_text(encoding="utf-8")


def test_each_function_refuses_arguments_that_do_not_fit():
    for name, function in inspect.getmembers(linreg, inspect.isfunction):
        assert f"Use {name}(" in refusal(function, no_such_option=1)
    assert "title=" in refusal(linreg.hist, linreg.datasets.tiny(), "x", main="x")


@cache
def imports_in(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def test_imports_run_one_way_and_need_only_the_standard_library():
    reference = (ROOT / "linreg" / "README.md").read_text(encoding="utf-8")
    order = re.findall(r"`(\w+)`", reference.split("Imports run one way")[1].split("##")[0])
    for path in (ROOT / "linreg").rglob("*.py"):
        part = path.relative_to(ROOT / "linreg").parts[0].removesuffix(".py")
        for node in imports_in(path):
            if not getattr(node, "level", 0):
                top, *rest = getattr(node, "module", node.names[0].name).split(".")
                assert top == "linreg" or top in sys.stdlib_module_names
                if top == "linreg" and rest and part in order:
                    assert order.index(rest[0]) <= order.index(part), (path, rest)


def test_no_import_cycles():
    package, imports = ROOT / "linreg", {}
    for path in package.rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        imports[name] = set()
        for node in imports_in(path):
            if isinstance(node, ast.ImportFrom):
                module = f"linreg.core.{node.module}" if node.level else node.module
                for alias in node.names:
                    is_module = (ROOT / f"{module}.{alias.name}".replace(".", "/")).with_suffix(
                        ".py"
                    )
                    imports[name].add(f"{module}.{alias.name}" if is_module.exists() else module)
    order = list(graphlib.TopologicalSorter(imports).static_order())  # it raises on a cycle
    assert order.index("linreg.core.matrix") < order.index("linreg.model.fit")


def test_a_fit_shows_only_what_the_manual_names():
    reference = (ROOT / "linreg" / "README.md").read_text(encoding="utf-8")
    best = linreg.step(linreg.lm("y ~ x + z", linreg.datasets.tiny(), robust="HC1"))
    linreg.report(best)
    shown = {name for name in dir(best) if not name.startswith("_")}
    assert shown - set(re.findall(r"`(?:fit)?\.(\w+)", reference)) == set()


def test_editors_see_the_same_public_names_as_python():
    stub = {}
    exec((ROOT / "linreg" / "__init__.pyi").read_text(encoding="utf-8"), stub)
    seen = {name: value for name, value in stub.items() if not name.startswith("__")}
    assert seen == {name: getattr(linreg, name) for name in linreg.__all__}


def test_no_module_hides_a_public_function():
    modules = {module.name for module in pkgutil.iter_modules(linreg.__path__)}
    assert modules & set(linreg.__all__) == {"datasets", "distributions"}


def test_pip_and_the_package_give_one_version():
    assert f"\nversion = {linreg.__version__}\n" in (ROOT / "setup.cfg").read_text()
