from typing import get_args

from router.errors import STATUSES, Code


def test_every_code_has_a_status():
    assert set(STATUSES) == {code for family in get_args(Code) for code in get_args(family)}
