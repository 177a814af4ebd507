"""A digest of any step's inputs: data by its content, code by what it does."""

import dataclasses
import datetime
import dis
import hashlib
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mdsumlib.book.code_digest import code_digest, file_digest
from mdsumlib.methods.registry import METHODS
from mdsumlib.topic import Topic

_PLAIN = (type(None), bool, int, float, complex, bytes, range, slice, type(...), datetime.date, np.generic)


def fingerprint(*values: Any) -> str:
    digest = hashlib.sha256()
    for part in _parts(values, ()):
        digest.update(part if isinstance(part, bytes) else part.encode(errors="surrogatepass"))
        digest.update(b"\0")
    return digest.hexdigest()[:24]


def _parts(value: Any, calling: tuple[FunctionType, ...]) -> Iterator[str | bytes]:
    if isinstance(value, str):
        # The registry loads a method by its name, so the name stands for its code.
        yield f"str:{value}" + (code_digest(METHODS[value].module) if value in METHODS else "")
    elif isinstance(value, _PLAIN):
        yield repr(value)
    elif isinstance(value, Topic):
        yield repr(vars(value))
    elif isinstance(value, np.ndarray) and value.dtype != object:
        yield from (f"{value.dtype}{value.shape}", value.tobytes())
    elif isinstance(value, Path):
        files = sorted(value.rglob("*")) if value.is_dir() else [value]
        yield from (f"{file.relative_to(value)}:{file_digest(file)}" for file in files if file.is_file())
    elif isinstance(value, ModuleType):
        yield value.__name__ + _library_code(value.__name__)
    elif isinstance(value, FunctionType) and not _is_installed(value):
        if value not in calling:
            yield from _parts(_function_inputs(value), (*calling, value))
    elif isinstance(value, type) or (callable(value) and _is_installed(value)):
        yield f"{value.__module__}.{value.__name__}{_library_code(value.__module__)}"
    else:
        members = _members(value)
        yield f"[{len(members)}"
        for member in members:
            yield from _parts(member, calling)


def _members(value: Any) -> list[Any]:
    if isinstance(value, list | tuple | np.ndarray):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(map(fingerprint, value))
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, pd.DataFrame | pd.Series):
        return [value.to_csv()]
    if sparse.issparse(value):
        rows = value.tocsr()
        return [rows.shape, rows.indptr, rows.indices, rows.data]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, repr(value.co_names)]
    if dataclasses.is_dataclass(value):
        return [type(value), *(getattr(value, field.name) for field in dataclasses.fields(value))]
    raise TypeError(
        f"a cached step cannot depend on a {type(value).__name__}; pass plain data or a dataclass"
    )


def _is_installed(function: Any) -> bool:
    """Whether a callable is known by its name: it is not a notebook's, and closes over nothing."""
    name = getattr(function, "__qualname__", "<")
    is_named = "<" not in name and not isinstance(function, MethodType)
    return is_named and getattr(function, "__module__", "__main__") not in ("__main__", None)


def _library_code(module: str) -> str:
    return code_digest(module) if module.startswith("mdsumlib.") else ""


def _function_inputs(function: FunctionType) -> list[Any]:
    """A notebook function's code, and every global, default and enclosed value that it can see."""
    names = sorted(_names(function.__code__) & function.__globals__.keys())
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    seen = [function.__globals__[name] for name in names]
    return [function.__code__, function.__defaults__, function.__kwdefaults__, enclosed, seen]


def _names(code: CodeType) -> set[str]:
    nested = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return {op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"}.union(*nested)
