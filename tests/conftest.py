import pytest
from hypothesis import settings

from router.models.references import STARTER, fetch_model

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def starter():
    return fetch_model(STARTER)
