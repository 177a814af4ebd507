"""Check what papermill injected. On its own it only warns about a misspelt name, and runs on."""

import ast
import difflib
from collections.abc import Mapping, Sequence
from typing import Any

from mdsumlib.errors import MdsumError

_INJECTED = "# Parameters\n"


def notebook_parameters(namespace: Mapping[str, Any]) -> dict[str, Any]:
    """The checked parameters of the running notebook, whose first code cell declares them."""
    cells: Sequence[str] = [cell for cell in namespace["In"] if cell.strip()]
    declared = declared_parameters(next(cell for cell in cells if "data_dir =" in cell))
    for cell in cells:
        if cell.startswith(_INJECTED):
            check_parameters(declared, declared_parameters(cell))
    return {name: namespace[name] for name in declared}


def declared_parameters(source: str) -> dict[str, Any]:
    return {
        ast.unparse(statement.targets[0]): ast.literal_eval(statement.value)
        for statement in ast.parse(source).body
        if isinstance(statement, ast.Assign)
    }


def check_parameters(declared: Mapping[str, Any], given: Mapping[str, Any]) -> None:
    for name, value in given.items():
        if name not in declared:
            close = difflib.get_close_matches(name, declared, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"there are: {', '.join(declared)}"
            raise MdsumError(f"unknown parameter {name!r}; {hint}")
        # Papermill turns `-p chapters 4` into a number, and a list is as natural.
        if name == "chapters" and type(value) in (int, list):
            continue
        if not _same_kind(declared[name], value):
            raise MdsumError(f"parameter {name} must be like its default, {declared[name]!r}, not {value!r}")


def _same_kind(default: Any, value: Any) -> bool:
    if isinstance(default, list):
        return isinstance(value, list) and (not default or all(_same_kind(default[0], v) for v in value))
    return type(value) is type(default) or (type(default) is float and type(value) is int)
