"""A digest of a library module and all that it imports, blind to comments, docstrings and layout."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE_DIR = Path(__file__).resolve().parents[1]
# These move results about or draw them, and change no number.
_INERT = ("mdsumlib.errors", "mdsumlib.files", "mdsumlib.parallel", "mdsumlib.explain")


@cache
def code_digest(module: str) -> str:
    reached: dict[str, str] = {}
    frontier = [module]
    while frontier:
        name = frontier.pop()
        if name not in reached and name != "mdsumlib" and not name.startswith(_INERT):
            reached[name], imports = _read_module(name)
            frontier.extend(imports)
    return hashlib.sha256(repr(sorted(reached.items())).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _source_path(module: str) -> Path | None:
    base = PACKAGE_DIR.joinpath(*module.split(".")[1:])
    return next((path for path in (base / "__init__.py", base.with_suffix(".py")) if path.is_file()), None)


@cache
def _data_files() -> dict[str, Path]:
    files = (path for path in PACKAGE_DIR.rglob("*.*") if path.suffix not in (".py", ".pyc"))
    return {path.name: path for path in files if "sample" not in path.relative_to(PACKAGE_DIR).parts}


@cache
def _read_module(module: str) -> tuple[str, tuple[str, ...]]:
    """The digest of one module, with the shipped files that it names, and the modules that it imports."""
    path = _source_path(module)
    if path is None:
        return "", ()
    tree = ast.parse(path.read_bytes())
    digest, imports = hashlib.sha256(), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if shipped := _data_files().get(node.value.rpartition("/")[2]):
                digest.update(file_digest(shipped).encode())
        else:
            imports += [
                name for name in _imported(node) if name.startswith("mdsumlib.") and _source_path(name)
            ]
    digest.update(ast.dump(tree).encode())
    return digest.hexdigest(), tuple(imports)


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
