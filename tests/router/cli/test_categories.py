import pytest

from router.cli.categories import read_categories
from tests.router.cli.test_hints import STATEMENT, run


def test_the_flag_takes_a_file_a_list_or_one_name_each_time(tmp_path):
    (file := tmp_path / "kinds").write_text("Café\nRent, flat\n", "utf-16")
    for values in ([str(file)], ['Café,"Rent, flat"'], ["Café", "Rent, flat"]):
        assert read_categories(values) == ("Café", "Rent, flat")
    assert len(read_categories([",".join(map(str, range(200)))])) == 200


@pytest.mark.parametrize(("value", "told"), [("missing.txt", "cannot read"), ("a,a", "are the same"), ("", "--categ")])
def test_a_bad_list_is_a_mistake_in_the_command(value, told):
    code, message = run("extract", STATEMENT, "--categories", value)
    assert code == 2 and told in message
