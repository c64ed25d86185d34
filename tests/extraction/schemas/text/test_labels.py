import pytest

from tests.extraction.schemas.reader import record, value_calls

FORM = """Born: 2 May 1980
Admission date    Discharge date    Ward
3 June 2024       9 June 2024       North

Patientennummer: K-4471
Höhe 181   Body weight 82.5
Attending doctor: Ida Brandt
Rest for 2 weeks, and take it for ten days.
"""


@pytest.mark.parametrize(
    ("name", "schema", "first"),
    [
        ("dischargeDate", "date", 'Discharge date: "9 June 2024"'),
        ("dob", {"type": "string", "format": "date", "description": "When born"}, 'Born: "2 May 1980"'),
        ("weight", "number", 'Body weight: "82.5"'),
        ("patient_number", "string", 'Patientennummer: "K-4471"'),
        ("doctor", "string", 'Attending doctor: "Ida Brandt"'),
        ("course_days", "integer", 'weeks, and take it for: "ten"'),
        ("ward", "string", 'Ward: "North"'),
    ],
)
def test_the_candidate_with_the_best_label_is_shown_first(name, schema, first):
    [call] = value_calls(FORM, record(**{name: schema}))
    assert call.messages[-1].content.partition("with their labels:\n")[2].splitlines()[0] == first
