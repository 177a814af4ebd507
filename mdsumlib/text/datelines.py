"""The place and agency that open a wire report, as in `LIMA, Peru (AP) --`. In doubt, words stay."""

import re

_DASH = r"(?:--+|[_\u2013\u2014]|-(?=\s))"
_NAME = r"[A-Z\u00c0-\u00de][\w.'\u2019-]*"
_CAPITALS = r"[A-Z\u00c0-\u00de][A-Z\u00c0-\u00de.'\u2019/-]+"
_REGION = rf",\s+(?:the\s+)?{_NAME}(?:\s+(?:{_NAME}|of|and)){{0,3}}"
_REGION_AND_DATE = rf"(?:{_REGION}(?:\s+\d{{1,2}})?|,\s+\d{{4}}|\s+\([A-Z][\w\s]+\)(?=,)){{0,3}}"
_PLACE = rf"(?!The\s(?!Hague)){_NAME}(?:\s+{_NAME}){{0,4}}{_REGION_AND_DATE}"
_PLACE_IN_CAPITALS = rf"{_CAPITALS}(?:\s+{_CAPITALS}){{0,4}}{_REGION_AND_DATE}"
_ANY_AGENCY = r"\([A-Z][\w\s.,&/-]{1,30}\)"
_KNOWN_AGENCY = r"\((?i:AP|AFP|CNN\w*|dpa|PTI|UPI|Reuters|Xinhua|Bloomberg)\)"
_OPENER = r"(?:The|An?|In|On|At|As|After|When|For|It)\s"
_DATELINE = re.compile(
    rf"(?:(?:{_PLACE}\s*)?{_KNOWN_AGENCY}\s*(?:{_DASH}|:)"
    rf"|(?:{_PLACE_IN_CAPITALS}\s*)?(?:{_ANY_AGENCY}\s*{_DASH}|{_KNOWN_AGENCY})"
    rf"|{_PLACE}\s*\(CNN\)"
    # Without an agency, it takes a change from capitals to prose, or a word that opens a sentence.
    rf"|(?![A-Z]{{2,3}}\s+-\s){_PLACE_IN_CAPITALS}\s*{_DASH}(?=[^a-z]{{0,30}}[a-z])"
    rf"|{_NAME}(?:\s+{_NAME})?(?:{_REGION})?\s+(?:--|\u2014)(?=\s*{_OPENER})(?![^.]*(?:--|\u2014))"
    r")\s*(?![\sa-z,;.-])"
)
_LOOK_AHEAD = 400


def dateline_length(paragraph: str) -> int:
    """How many characters of a dateline `paragraph` starts with; 0 if it has none."""
    match = _DATELINE.match(paragraph, 0, _LOOK_AHEAD)
    return match.end() if match else 0
