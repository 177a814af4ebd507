"""The place and agency that open a wire report, as in `LIMA, Peru (AP) --`."""

import re

_DASH = r"(?:--+|[_\u2013\u2014]|-(?=\s))"
_NAME = r"[A-Z][\w.'\u2019-]*"
_CAPITALS = r"[A-Z\u00c0-\u00de][A-Z\u00c0-\u00de.'\u2019/-]+"
_REGION = rf",\s+(?:the\s+)?{_NAME}(?:\s+(?:{_NAME}|of|and)){{0,3}}"
_REGION_AND_DATE = rf"(?:{_REGION}(?:\s+\d{{1,2}})?|,\s+\d{{4}}|\s+\([A-Z][\w ]+\)(?=,)){{0,3}}"
_PLACE = rf"{_NAME}(?:\s+{_NAME}){{0,4}}{_REGION_AND_DATE}"
_AGENCY = r"\([A-Z][\w\s.&/-]{1,30}\)"
_DATELINE = re.compile(
    rf"(?:(?:{_PLACE}\s*)?{_AGENCY}\s*(?:{_DASH}|:)"
    rf"|(?:{_PLACE}\s*)?\((?:CNN|AP|AFP|Reuters|Xinhua)\)"
    rf"|{_CAPITALS}(?:\s+{_CAPITALS}){{0,4}}{_REGION_AND_DATE}\s*{_DASH}"
    # A name in mixed case before a pair of dashes is a subject with an aside, not a place.
    rf"|{_NAME}(?:\s+{_NAME})?(?:{_REGION})?\s+(?:--|\u2014)(?![^.]*(?:--|\u2014))"
    r")\s*(?![\sa-z,;.-])"
)


def dateline_length(paragraph: str) -> int:
    """How many characters of a dateline `paragraph` starts with; 0 if it has none."""
    match = _DATELINE.match(paragraph)
    return match.end() if match else 0
