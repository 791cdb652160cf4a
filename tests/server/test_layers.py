"""The server's folders form layers, and no modules import each other in a circle."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from tests.support import ROOT

LAYERS = ["limits", "errors", "storage", "system", "records", "tables", "web", "cli", "__main__"]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in (ROOT / "server").rglob("*.py")
}
TREES = {module: ast.parse(file.read_text(encoding="utf-8")) for module, file in FILES.items()}


def imported_by(module):
    package = ".".join(FILES[module].relative_to(ROOT).parent.parts)
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{source}.{alias.name}" if f"{source}.{alias.name}" in FILES else source


IMPORTS = {module: set(imported_by(module)) for module in FILES if module != "server"}


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_a_layer_imports_only_those_below_it():
    pairs = [(module, other) for module in IMPORTS for other in IMPORTS[module] & IMPORTS.keys()]
    assert len(pairs) > len(IMPORTS)
    assert [(module, other) for module, other in pairs if layer(other) > layer(module)] == []


def test_no_imports_form_a_circle():
    TopologicalSorter(IMPORTS).prepare()


def test_only_the_web_layer_knows_flask_and_it_uses_no_test_helper():
    for module, others in IMPORTS.items():
        assert "flask" not in others or module.startswith("server.web")
        assert not others & {"werkzeug.test", "flask.testing", "tornado.testing"}
