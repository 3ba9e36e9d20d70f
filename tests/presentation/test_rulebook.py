import pytest

from haversack.presentation.rulebook import build_rulebook
from haversack.storage.rule_files import BUILT_IN_RULE_IDS
from tests.factories import load_test_rules


@pytest.mark.parametrize("rules_id", BUILT_IN_RULE_IDS)
def test_rulebook_of_built_in_rules_names_every_level(rules_id):
    rules = load_test_rules(rules_id)
    text = " ".join(line for lines in build_rulebook(rules).values() for line in lines)
    assert [level.name for level in rules.levels if level.name not in text] == []


def test_rulebook_has_rolls_conditions_and_rests_only_if_declared():
    sections = build_rulebook(load_test_rules("5e"))
    assert sections["Rolls"][0] == "A roll is 1d20 + its bonus."
    assert "Poisoned: Ability checks: disadvantage; Attack rolls: disadvantage." in sections["Conditions"]
    assert "spell slots" in sections["Rests"][1] and "removes a level of Exhaustion" in sections["Rests"][1]
    assert not {"Rolls", "Conditions", "Rests"} & build_rulebook(load_test_rules("knave")).keys()
