from fractions import Fraction

import pytest

from tests.factories import find_entry, get_report, make_sheet_with, make_stack


@pytest.mark.parametrize(("strength", "expected"), [(10, Fraction(13, 20)), (0, Fraction(169, 400))])
def test_fetch_check_with_and_without_disadvantage_has_exact_probability(strength, expected):
    sheet = make_sheet_with(make_stack("Rope", place=9), strength=strength, dexterity=12)
    assert get_report(sheet).get_fetch_check(find_entry(sheet, "Rope")).success_probability == expected
