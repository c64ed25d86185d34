import pytest

from extraction.reading.text import read_text
from extraction.schemas.text.names import names_in
from extraction.schemas.text.printout import print_out

LEAD_IN = "This agreement, which the parties have read and understood in full, is made between"


def names(text, kind):
    printout = print_out(read_text(text.encode(), 10))
    return [value.data for value in names_in(printout, range(len(printout.rows)), kind)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("CORNER DELI\nKESTREL FOODS SDN BHD (4471-K)\nTEL 555", ["KESTREL FOODS SDN BHD"]),
        ("OSPREY CO. (M) BHD\nCOMPANY NO: 17", ["OSPREY CO. (M) BHD"]),
        ("TERN HARDWARE (NORTH\nQUAY) PTE LTD", ["TERN HARDWARE (NORTH QUAY) PTE LTD"]),
        ("TERN HARDWARE\nENTERPRISE (NORTH\nQUAY) PTE LTD", ["TERN HARDWARE ENTERPRISE (NORTH QUAY) PTE LTD"]),
        ("24 Hour Plumbing Ltd\nRoom 24 Wren Ltd", ["24 Hour Plumbing Ltd", "Wren Ltd"]),
        (
            "by Wren Gas and Light Company, for\nWREN GAS AND LIGHT COMPANY",
            ["Wren Gas and Light Company", "WREN GAS AND LIGHT COMPANY"],
        ),
        ("by Ada Finch and Wren Inc., for\nWren Inc.", ["Wren Inc.", "Wren Inc."]),
        ("Reiher Bau GmbH & Co. KG", ["Reiher Bau GmbH & Co. KG"]),
        ("La petite mouette SARL - Brest", ["La petite mouette SARL"]),
        (f"{LEAD_IN} Heron\nTools, Inc., a Maine corporation, and Wren LLC.", ["Heron Tools, Inc.", "Wren LLC"]),
        ("If the Company fails. The Company may.\nTerms: 15 Days\nBank Account: 1", []),
    ],
)
def test_a_business_is_known_by_its_legal_form(text, found):
    assert names(text, "organisation") == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Wren Ltd\n4 Quay Street\nLeeds LS1 4AB\nEngland\nTel 555 0101", ["4 Quay Street Leeds LS1 4AB England"]),
        ("Wren B.V.\nKade 12\n3011 AB Delft\nKvK 1234", ["Kade 12 3011 AB Delft"]),
        ("Wren GmbH, Uferweg 3, 20095 Hamburg Tel. 040 1", ["Uferweg 3, 20095 Hamburg"]),
        (
            "3 Mill Road        9 High Street\nBoise ID 83702     Reno NV 89501",
            ["3 Mill Road Boise ID 83702", "9 High Street Reno NV 89501"],
        ),
        (
            "Lot 4, Quay Street\n(East) Dockside,\n40100 Harbourtown",
            ["Lot 4, Quay Street (East) Dockside, 40100 Harbourtown"],
        ),
        (
            "TEA     CO\nWren Tea Co. Dock Mall\n4 Quay Street,\nDockside,\n40100 Harbourtown",
            ["4 Quay Street, Dockside, 40100 Harbourtown"],
        ),
        ("Rocky road bar   2.50\nTotal   2.50", []),
    ],
)
def test_an_address_runs_from_its_street_to_its_region(text, found):
    assert names(text, "address") == found


def test_a_region_follows_the_words_for_its_law():
    assert names("under the laws of the State of New York, and the law of Ontario", "region") == ["New York", "Ontario"]
