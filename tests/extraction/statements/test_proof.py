"""Whatever is done to a statement, `verified` is said only of the truth. `python -m bench.proofs` tries more seeds."""

from functools import cache

import pytest

from tests.generator import generate
from tests.generator.page import amounts
from tests.generator.spoilers import SCANS, SPOILERS, Case, Outcome, spoil

# Six seeds take a spoiler through each kind of page number, cover or mark.
SEEDS, SCAN_SEEDS = range(6), range(1)


@pytest.fixture(scope="module")
def seeds_with(tmp_path_factory):
    """The seeds of a spoiler that show a fault. Each file is read once for all the tests."""
    folder = tmp_path_factory.mktemp("spoilt")

    @cache
    def faults(name):
        return {seed: spoil(name, seed).trial(folder).fault for seed in (SCAN_SEEDS if name in SCANS else SEEDS)}

    return lambda fault, name: [seed for seed, found in faults(name).items() if found == fault]


@pytest.mark.parametrize("name", SPOILERS)
def test_a_verified_result_is_the_true_one(seeds_with, name):
    assert seeds_with("false proof", name) == []


@pytest.mark.parametrize("name", SPOILERS)
def test_a_statement_that_adds_up_is_not_accused_and_a_sound_one_keeps_its_proof(seeds_with, name):
    assert seeds_with("false mismatch", name) == []
    assert seeds_with("lost proof", name) == []


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        pytest.param("second_account_lost", 1015, id="the number of pages in brackets"),
        pytest.param("statement_twice", 2003, id="a last page with the rows of one day"),
        pytest.param("cover_letter", 1001, id="the letter's foot under numbered rows"),
    ],
)
def test_rare_layouts_fare_no_worse(tmp_path, name, seed):
    assert spoil(name, seed).trial(tmp_path).fault is None


@pytest.mark.parametrize("seed", range(4))
def test_a_date_order_that_the_document_contradicts_is_a_problem(tmp_path, seed):
    verification = spoil("date_order_wrong", seed).extract(tmp_path).verification
    assert verification.status == "unverified"
    assert verification.problems


@pytest.mark.parametrize("seed", range(40))
def test_every_printed_amount_is_accounted_for(tmp_path, seed):
    assert unaccounted(Case.of(Outcome.SOUND, generate(seed)), tmp_path) == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["undated_pair", "garbled_pair", "daily_balances_right", "rewards_box", "total_wrong"])
def test_every_printed_amount_of_a_spoilt_statement_is_accounted_for(tmp_path, name, seed):
    assert unaccounted(spoil(name, seed), tmp_path) == []


def unaccounted(case, folder):
    """The printed amounts that are in no value, no checked figure and no line that was left out."""
    result = case.extract(folder)
    sources = [*result.sources.values(), *(each.source for each in (*result.verification.figures, *result.left_out))]
    return [amount for amount in amounts(case.pages) if not any(holds(source, amount) for source in sources)]


def holds(source, amount):
    """Whether the middle of the amount lies in the source's box. Their edges depend on how glyphs are measured."""
    left, top, right, bottom = source.box
    x, y = (amount.box[0] + amount.box[2]) / 2, (amount.box[1] + amount.box[3]) / 2
    return source.page == amount.page and left <= x <= right and top <= y <= bottom
