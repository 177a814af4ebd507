"""Bytes to text: UTF-8, UTF-16 or Windows-1252, with any line ending."""

from pathlib import Path

from charset_normalizer import from_bytes

from mdsumlib.errors import MdsumError


def decode(data: bytes, name: str) -> str:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise MdsumError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise MdsumError(f"cannot read {path}: {error.strerror}") from error
