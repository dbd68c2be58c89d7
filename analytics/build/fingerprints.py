"""Fingerprints of the code that a step runs, so that a step is stale only when something that it uses has changed.

The source is read and never imported. Comments, docstrings, layout and unused definitions make no difference.
"""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
DIGITS = 20
WHOLE_MODULE = "*"

type Definition = tuple[str, str]  # A module, and a name at its top level.


@cache
def source_fingerprint() -> str:
    """Changes with any byte of the package. While it stays the same, no step's code needs to be read."""
    files = sorted(path for pattern in ("*.py", "*.parquet") for path in PACKAGE.rglob(pattern))
    return _digest([path.read_bytes() for path in files])


def code_fingerprint(module: str, function: str) -> str:
    """Changes with the function, with every definition that it reaches, and with the shipped models that they read."""
    reached: set[Definition] = set()
    waiting = [(module, function)]
    while waiting:
        definition = waiting.pop()
        if definition not in reached:
            reached.add(definition)
            waiting.extend(_uses(*definition))
    return _digest(sorted(content for definition in reached for content in _contents(*definition)))


def _digest(parts: list[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:DIGITS]


@dataclass(frozen=True)
class _Module:
    path: Path
    statements: dict[str, list[ast.stmt]]  # The statements that give each name its value.
    imports: dict[str, Definition]  # What each imported name stands for.


def _path(module: str) -> Path | None:
    """None for a library's module."""
    package, *inner = module.split(".")
    place = PACKAGE.joinpath(*inner)
    found = [path for path in (place.with_suffix(".py"), place / "__init__.py") if path.is_file()]
    return found[0] if package == PACKAGE.name and found else None


@cache
def _module(name: str) -> _Module | None:
    if not (path := _path(name)):
        return None
    tree = ast.parse(path.read_bytes(), optimize=2)  # That level drops docstrings.
    statements = defaultdict(list)
    for statement in tree.body:
        for defined in (*_defined_names(statement), WHOLE_MODULE):
            statements[defined].append(statement)
    imports = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                origin = (submodule, WHOLE_MODULE) if _path(submodule) else (node.module, alias.name)
                imports[alias.asname or alias.name] = origin
    return _Module(path, dict(statements), imports)


def _defined_names(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    stored = [node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)]
    return [node.id for target in stored for node in ast.walk(target) if isinstance(node, ast.Name)]


@cache
def _uses(module_name: str, name: str) -> set[Definition]:
    if not (module := _module(module_name)):
        return set()
    used = {module.imports[name]} if name in module.imports else set()
    for statement in module.statements.get(name, ()):
        for mentioned, attribute in _mentions(statement):
            origin, imported = module.imports.get(mentioned, (module_name, mentioned))
            used.add((origin, attribute if imported == WHOLE_MODULE else imported))
    return used


def _mentions(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name in the code, with the attribute that is taken from it: `pitch.LENGTH` uses no more of `pitch`."""
    match node:
        case ast.Attribute(value=ast.Name(id=name), attr=attribute):
            yield name, attribute
        case ast.Name(id=name):
            yield name, WHOLE_MODULE
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _mentions(child)


@cache
def _contents(module_name: str, name: str) -> list[bytes]:
    if not (module := _module(module_name)):
        return []
    if name == "__file__":  # That is how a module finds the models that ship beside it.
        return [hashlib.sha256(path.read_bytes()).digest() for path in module.path.parent.glob("*.parquet")]
    return [ast.dump(statement).encode() for statement in module.statements.get(name, ())]
