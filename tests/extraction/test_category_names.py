import pytest

from extraction.category_names import parse_categories


@pytest.mark.parametrize(
    "given",
    [
        ["Rent", " Meals,  out "],
        '["Rent", "Meals, out"]',
        'Rent, "Meals, out",',
        "Rent\r\n\r\nMeals, out\r\n",
    ],
)
def test_every_form_gives_the_same_names(given):
    assert parse_categories(given) == ("Rent", "Meals, out")


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ("[]", "has 0"),
        (" \n", "has 0"),
        (list(map(str, range(201))), "has 201"),
        ("a,,b", "name 2 should"),
        ("x" * 81, "80 characters"),
        ("Rent,Food,RENT", "names 1 and 3"),
        ("a\x00b\nc", "not text"),
        (["\ud800"], "not text"),
        ('["a"', "like JSON"),
        ('{"a": "b"}', "a list of names"),
        ([1], "a list of names"),
        ('"a', "with commas"),
    ],
)
def test_a_bad_list_is_told_why(given, told):
    with pytest.raises(ValueError, match=told):
        parse_categories(given)
