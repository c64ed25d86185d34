import os
from dataclasses import replace

import pytest

from router.errors import SetupError
from router.models.catalogue import RECOMMENDED_SHAPE, local_file
from router.models.shape import read_shape
from tests.standins.models import LLAMA3_8B_Q6_K, QWEN3_4B_Q4_K


def test_the_starter_has_the_shape_that_its_publisher_gives(starter):
    shape = read_shape(starter)
    assert (len(shape.layers), shape.vocabulary, shape.embedding, shape.feed_forward) == (30, 49152, 576, 1536)
    assert (shape.layers[0].cached_values, shape.tied, shape.trained_context) == (2 * 3 * 64, True, 8192)
    assert local_file("starter") == starter


def test_a_stated_head_size_beats_the_derived_one_and_a_large_vocabulary_is_stepped_over(tmp_path):
    shape = read_shape(QWEN3_4B_Q4_K.write(tmp_path / "a.gguf", tokens=[f"t{n}" for n in range(20_000)]))
    assert shape.layers[0].cached_values == RECOMMENDED_SHAPE.layers[0].cached_values == 2 * 8 * 128
    assert replace(shape, layers=()) == replace(RECOMMENDED_SHAPE, layers=())


def test_each_layer_may_have_its_own_heads(tmp_path):
    model = replace(LLAMA3_8B_Q6_K, layers=3, cached_heads=[8, 0, 2]).write(tmp_path / "a.gguf")
    assert [layer.cached_values for layer in read_shape(model).layers] == [2048, 0, 512]


def test_a_split_model_is_the_sum_of_its_files(tmp_path):
    first = LLAMA3_8B_Q6_K.write(tmp_path / "split.gguf", tensors_per_file=100)
    assert read_shape(first) == read_shape(LLAMA3_8B_Q6_K.write(tmp_path / "whole.gguf"))
    second = tmp_path / "split-00002-of-00003.gguf"
    with pytest.raises(SetupError, match="named by its first file, split-00001-of-00003"):
        read_shape(second)
    second.unlink()
    with pytest.raises(SetupError, match=r"00002-of-00003\.gguf: No such file"):
        read_shape(first)


@pytest.mark.parametrize("length", [0, 4, 100, 5000, 6_000_000_000])
def test_an_unfinished_download_is_refused(tmp_path, length):
    model = LLAMA3_8B_Q6_K.write(tmp_path / "a.gguf")
    os.truncate(model, length)
    with pytest.raises(SetupError, match="cut short"):
        read_shape(model)
