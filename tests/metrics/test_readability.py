import numpy as np
import pytest

from mdsumlib.metrics.embedding_coverage import embedding_coverage
from mdsumlib.metrics.readability import count_faults, opens_with_event
from mdsumlib.text.sentences import build_topic
from mdsumlib.text.surnames import find_surnames

LEAD = "A dam burst above Tolby on Monday and flooded forty homes."
MAYOR = "Mayor Ida Voss ordered an inquiry into the repairs."
PRONOUN = "She blamed the contractor."
SURNAME = "Voss will visit the Museum of Art, where families are sheltering."
TOPIC = build_topic([" ".join([LEAD, MAYOR, PRONOUN, SURNAME, "Schools stayed shut in South Tolby."])])


@pytest.mark.parametrize(
    ("sentences", "faults"),
    [
        ([LEAD, MAYOR, PRONOUN, SURNAME], {}),
        ([LEAD, PRONOUN], {"no antecedent": 1}),
        (["But the dam held."], {"no antecedent": 1}),
        ([LEAD, "It was the worst flood in years."], {}),
        (["This week a dam burst."], {}),
        ([LEAD, SURNAME, MAYOR], {"bare surname": 1}),
        ([LEAD, "Forty homes flooded on Monday when a dam burst."], {"near-duplicate": 1}),
        (['"We ran for the hills, one man said.'], {"unbalanced quotation": 1}),
        (['One man said: "We ran.', 'Nobody looked back."'], {}),
        (["TOLBY, Vt. (AP) -- A dam burst."], {"boilerplate": 1}),
        (
            ["By Ann Lee", "Editor's note: names were changed.", "Crews at work (AP Photo/Lee)."],
            {"boilerplate": 3},
        ),
        (["By Monday the water had gone."], {}),
    ],
)
def test_each_fault_is_counted_and_no_other(sentences, faults):
    assert {kind: count for kind, count in count_faults(sentences, TOPIC).items() if count} == faults


def test_places_and_institutions_are_no_surnames():
    assert find_surnames(sentence.text for sentence in TOPIC.sentences) == {"Voss"}


def test_the_opening_must_resemble_a_lead():
    assert opens_with_event(["Forty homes flooded when a dam burst."], TOPIC)
    assert not opens_with_event(["Schools stayed shut."], TOPIC)
    assert not opens_with_event([], TOPIC)


def test_embedding_coverage_matches_each_reference_sentence_with_its_nearest():
    axes = np.eye(3)
    assert embedding_coverage(axes[:2], [axes[:1], axes[1:]]) == pytest.approx((1 + 0.5) / 2)
    assert embedding_coverage(axes[:0], [axes]) == 0
