import pytest

from router.errors import SetupError
from router.settings import load_settings
from tests.harness import ROOT

REPLICA = '[[replicas]]\nname = "a"\nmodel = "models/é.gguf"\n'


@pytest.mark.parametrize("path", sorted((ROOT / "config").glob("*.toml")), ids=lambda path: path.name)
def test_example_loads(path):
    assert load_settings(path).replicas


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_paths_start_at_the_file_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "s.toml").write_text(REPLICA, encoding, newline="\r\n")
    assert load_settings(path).replicas[0].model == str(tmp_path / "models/é.gguf")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (REPLICA + "slot = 2", "`replicas.0.slot`: unknown; the nearest known key is `slots`"),
        ("[sever]", "the nearest known key is `server`"),
        ("[server]\nslots = 2", r"`server.slots`: belongs under \[\[replicas\]\]"),
        (REPLICA + "gpus = [0]\ntensor_split = [1, 1]", "needs two `gpus`"),
        (REPLICA + "gpus = [0, 0]", "one GPU twice"),
        (REPLICA + "slots = 0", "replicas.0.slots"),
        (REPLICA * 2, "two replicas are named `a`"),
        (REPLICA + '[[replicas]]\nname = "b"\nmodel = "other/é.gguf"', "two models are called `é`"),
        (REPLICA + "copies = 2", "need each other"),
        ("[server\n", "not valid TOML.*line 1"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    (path := tmp_path / "s.toml").write_text(text)
    with pytest.raises(SetupError, match=complaint):
        load_settings(path)
