import pytest

from replica.engine import Engine
from replica.protocol import Launch


@pytest.fixture(scope="session")
def engine(starter):
    """The real model. Tests step its scheduler themselves."""
    return Engine(Launch(name="test", model_path=str(starter), slots=4, context=1024, threads=1))
