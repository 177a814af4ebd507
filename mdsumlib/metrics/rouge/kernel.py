"""The counts of overlap.py, compiled by numba. Only engine.py imports this, and only for long jobs.

A text is an array of 64-bit token codes, with LINE between sentences and END after each text.
"""

import numpy as np
from numba import njit

# tokens.py and engine.py write these too.
LINE, END = 0, 1
GRAMS, SUMMARY_LCS, TEXT_LCS = 0, 1, 2

_SPACE = ord(" ")
_ODD_MULTIPLIER = 0x5851F42D4C957F2D


@njit(cache=True)
def count(summary_codes: bytes, reference_codes: bytes, references: int, plan_codes: bytes) -> np.ndarray:
    """[metric, reference] -> shared units, the reference's units, the summary's units.

    A row of the plan is a metric: its kind, then for grams the order, the widest stride and whether
    unigrams count.
    """
    plan = np.frombuffer(plan_codes, np.int64)
    codes = np.frombuffer(reference_codes, np.int64)
    summary, summary_ends, _ = _read(np.frombuffer(summary_codes, np.int64), 0)
    counts = np.empty((len(plan) // 4, references, 3), np.int64)
    start = 0
    for number in range(references):
        reference, reference_ends, start = _read(codes, start)
        for metric in range(len(counts)):
            kind, order, widest, unigrams = plan[4 * metric : 4 * metric + 4]
            ours, theirs = summary, reference
            if kind == GRAMS:
                ours, theirs = (
                    _grams(summary, order, widest, unigrams),
                    _grams(reference, order, widest, unigrams),
                )
                hits = _clipped(ours, theirs)
            elif kind == SUMMARY_LCS:
                hits = _clipped(summary, _union_lcs(reference, reference_ends, summary, summary_ends))
            else:
                hits = len(_union_lcs(reference, reference_ends[-1:], summary, summary_ends[-1:]))
            counts[metric, number, 0] = hits
            counts[metric, number, 1] = len(theirs)
            counts[metric, number, 2] = len(ours)
    return counts


@njit(cache=True)
def encode_unstemmed(folded: bytes) -> np.ndarray:
    """A folded text's codes. With no stems to look up, the tokens are hashed right here."""
    codes = np.empty(len(folded) + 2, np.int64)
    size = code = 0
    for place in range(len(folded) + 1):
        byte = folded[place] if place < len(folded) else _SPACE
        if byte > _SPACE:
            code = ((code ^ code >> 29) + byte) * _ODD_MULTIPLIER
            continue
        if code:
            codes[size] = (code ^ code >> 29) * _ODD_MULTIPLIER | 2  # Never LINE or END.
            size += 1
            code = 0
        if byte != _SPACE:
            codes[size] = LINE
            size += 1
    codes[size] = END
    return codes[: size + 1]


@njit(cache=True)
def _read(codes: np.ndarray, start: int) -> tuple[np.ndarray, np.ndarray, int]:
    """One text's tokens, where its sentences end, and where the next text starts."""
    stop = start
    while codes[stop] != END:
        stop += 1
    tokens, ends = np.empty(stop - start, np.int64), np.empty(stop - start + 1, np.int64)
    size = sentences = 0
    for place in range(start, stop + 1):
        if codes[place] == LINE or codes[place] == END:
            ends[sentences] = size
            sentences += 1
        else:
            tokens[size] = codes[place]
            size += 1
    return tokens[:size], ends[:sentences], stop + 1


@njit(cache=True)
def _grams(tokens: np.ndarray, order: int, widest: int, unigrams: int) -> np.ndarray:
    grams = np.empty(len(tokens) * (widest + 1), np.int64)
    size = 0
    for stride in range(1, widest + 1):
        for first in range(len(tokens) - stride * (order - 1)):
            code = tokens[first]
            for step in range(1, order):
                code = code * _ODD_MULTIPLIER + tokens[first + step * stride]
            grams[size] = code
            size += 1
    if unigrams:
        for first in range(len(tokens) - 1):
            grams[size] = tokens[first]
            size += 1
    return grams[:size]


@njit(cache=True)
def _first_places(known: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each code of `known` and of `others`, where it first stands in `known`; len(known) if nowhere."""
    absent = len(known)
    slots = 16
    while slots < 8 * len(known):
        slots *= 2
    table = np.full(slots, absent, np.int32)
    places = np.empty(len(known) + len(others), np.int32)
    for place in range(len(places)):
        code = known[place] if place < absent else others[place - absent]
        slot = (code >> 24) & (slots - 1)
        while table[slot] != absent and known[table[slot]] != code:
            slot = (slot + 1) & (slots - 1)
        if place < table[slot]:
            table[slot] = place
        places[place] = table[slot]
    return places[:absent], places[absent:]


@njit(cache=True)
def _clipped(first: np.ndarray, second: np.ndarray) -> int:
    ours, theirs = _first_places(first, second)
    available = np.zeros(len(first) + 1, np.int32)
    for unit in ours:
        available[unit] += 1
    hits = 0
    for unit in theirs:
        hits += available[unit] > 0
        available[unit] -= 1
    return hits


@njit(cache=True)
def _union_lcs(
    reference: np.ndarray, reference_ends: np.ndarray, summary: np.ndarray, summary_ends: np.ndarray
) -> np.ndarray:
    """The reference's tokens that are in their sentence's LCS with some sentence of the summary.

    As in lcs.py, a column of the table is a row of bits, here 62 to a word so that no sum overflows.
    """
    ours, theirs = _first_places(summary, reference)
    marked = np.zeros(len(reference), np.bool_)
    full = (1 << 62) - 1
    top = 0
    for bottom in reference_ends:
        words = (bottom - top + 61) // 62
        positions = np.zeros((len(summary) + 1, words), np.int64)
        for row in range(bottom - top):
            positions[theirs[top + row], row // 62] |= 1 << row % 62
        flat = np.empty((len(summary), words), np.int64)
        left = 0
        for right in summary_ends:
            for column in range(left, right):
                carry = 0
                for word in range(words):
                    before = flat[column - 1, word] if column > left else full
                    grown = before & positions[ours[column], word]
                    total = before + grown + carry
                    carry = total >> 62
                    flat[column, word] = (total | (before - grown)) & full
            row, column = bottom - top - 1, right - 1
            while row >= 0 and column >= left:
                if theirs[top + row] == ours[column]:
                    marked[top + row] = True
                    row -= 1
                    column -= 1
                elif flat[column, row // 62] >> row % 62 & 1:
                    row -= 1
                else:
                    column -= 1
            left = right
        top = bottom
    matched = np.empty(len(reference), np.int64)
    size = 0
    for place in range(len(reference)):
        matched[size] = reference[place]
        size += marked[place]
    return matched[:size]
