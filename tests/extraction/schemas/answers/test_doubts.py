from extraction.schemas.answers.doubts import doubts
from extraction.schemas.text.candidates import Value


def test_a_long_list_names_its_first_doubtful_values_and_counts_the_rest():
    values = {f"/rows/{n}/size": Value(n) for n in range(2000)} | {"/total": Value(5, rivals=(Value(6),))}
    *named, rest, total = doubts(values)
    assert [problem.path for problem in named] == [f"/rows/{n}/size" for n in range(10)]
    assert rest.message.startswith("1,990 more values of /rows/*/size")
    assert total.message == "5 is doubtful. It may be 6 instead."
