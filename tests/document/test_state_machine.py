"""Random sequences of edits, on any party member and under any rule set, through SheetDocument.apply."""

import functools
from collections import Counter, defaultdict
from copy import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from haversack.core.errors import HaversackError
from haversack.core.limits import MAX_ID, MAX_QUANTITY
from haversack.document.change_set import FULL_CHANGE, NO_ASPECTS, Aspect, CharacterChange
from haversack.document.sheet_document import SheetDocument
from haversack.engine import character, party
from haversack.engine.economy import trade
from haversack.engine.errors import EntryNotFoundError, InconsistentSheetError, QuantityLimitError, StaleEditError
from haversack.engine.inventory import edits
from haversack.engine.members import MemberKind
from haversack.engine.optimizer.lighten import LightenOptions, plan_lightening
from haversack.engine.optimizer.sorting import SortKey, sort_lists
from haversack.engine.optimizer.tidy import tidy_inventory
from haversack.engine.play import edits as play_edits
from haversack.engine.play import magic_items, resources
from haversack.engine.play.attacks import spend_ammunition
from haversack.engine.play.rests import take_rest
from haversack.engine.play.rolls import roll_check
from haversack.engine.upgrade import upgrade_rules
from haversack.model.abilities import ABILITY_FIELDS, CustomAttack, CustomSkill, Feature, Spell
from haversack.model.item import Entry
from haversack.model.location import Area, Location
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_event, format_event_preview
from haversack.presentation.results import format_preview, format_result, format_status_changes
from haversack.presentation.summaries import format_undo_label
from haversack.storage.sheet_file import parse_sheet, serialise_sheet
from tests.factories import RELEASE_1_RULES_DIRECTORY, count_by_name, get_report, load_test_rules, make_stack
from tests.strategies import GEAR, generate_sheets, generate_stacks, rule_sets, sizes

indexes = st.integers(0, 60)  # reduced modulo the length of the list that they select from
index_lists = st.lists(indexes, min_size=1, max_size=3)
counts = st.sampled_from([None, None, 1, 3])
member_ids = st.sampled_from([1, 1, 1, 2, 3])
places = st.integers(1, 21) | st.sampled_from(Area)
prices = st.sampled_from([Fraction(1, 100), Fraction(3, 2), Fraction(40)])

# Each of these must change the sheet at least once in a run. Add the name of any new edit here.
EDIT_NAMES = {
    *("add_stacks", "drop_stacks", "move_entries", "move_into_container", "tidy_inventory", "apply_plan"),
    *("set_quantity", "update_entry", "use_item", "split_stack", "draw_item"),
    *("pack_entries", "duplicate_entries", "delete_entries", "sort_lists"),
    *("pay_coins", "gain_coins", "buy_stacks", "sell_entries", "exchange_coins", "consolidate_coins"),
    *("give_entries", "split_coins", "add_member", "import_members", "remove_member", "switch_rules"),
    *("toggle_pack", "release_slot", "buy_slot", "set_size", "set_attribute"),
    *("set_input", "set_detail", "set_condition", "set_casting_attribute", "replace_ability", "use_feature"),
    *("set_resource", "change_health", "record_death_save", "cast_spell", "take_rest", "spend_ammunition"),
    *("toggle_attunement", "conceal_item", "reveal_item", "upgrade_rules"),
}
change_counts = Counter()  # edit name -> number of calls that changed the sheet, over all examples of a run

# Satisfies the preconditions that random gear seldom does: small coins, a container and a stack to split.
STARTING_GEAR = [
    make_stack("Gold", 60, "carried", kind="coin"),
    make_stack("Silver", 120, "carried", kind="coin"),
    make_stack("Sack", place="carried", kind="container", bulk="minor", weight=1, capacity=30),
    make_stack("Dart", 40, "carried", kind="ammunition", bulk="minor", stack=20, weight="1/4"),
]
DART_THROWER = make_stack("Dart thrower", kind="weapon", ammunition="Dart").item
ABILITIES = [
    Feature.parse_data({"name": "Rage", "uses": 2, "max_uses": 2, "recharge": "long", "modifiers": "strength +4"}),
    Feature.parse_data({"name": "Curse", "modifiers": "strength set 1; speed multiply 1/3; hit_points -5"}),
    Spell(name="Sleep", level=1),
    CustomSkill(name="Climbing", rating=30, tag="athletics"),
    CustomAttack(name="Bite", attribute="strength", damage="1d6"),
]


def move_into_container(sheet, character_id, entry_ids, location):
    """A separate name in EDIT_NAMES, because a random location is seldom a container."""
    return edits.move_entries(sheet, character_id, entry_ids, location)


def approach_limits(sheet):
    """Add stacks that cannot be merged within MAX_QUANTITY, and an entry with nearly the last id."""
    sand, quantity = make_stack("Sand", bulk="insignificant", weight=0).item, MAX_QUANTITY * 3 // 5
    entries = (
        Entry(id=MAX_ID - n, place=p, quantity=quantity, item=sand)
        for n, p in enumerate(["carried", "carried", "stash"], 1)
    )
    member = sheet.get_character(1)
    return sheet.replace_character(replace(member, entries=(*entries, *member.entries)))


def apply_plan(_sheet, plan):
    return plan.result


def count_pieces(stacks):
    return sum((Counter({s.item.name: s.quantity}) + count_pieces(s.contents) for s in stacks), Counter())


def count_holdings(sheet):
    """Return the quantities by name, but coins as their total value, because a payment can receive change."""
    holdings = count_by_name(sheet)
    coins = {name: coin for name in holdings if (coin := sheet.rules.coins.find_denomination(name))}
    holdings["money"] = sum(holdings.pop(name) * coin.value for name, coin in coins.items())
    return holdings


def assert_conserved(before, after, gained, lost, money):
    if money is None:
        assert count_by_name(after) + Counter(lost) == count_by_name(before) + Counter(gained)
    else:
        expected = count_holdings(before) + Counter(gained) + Counter(money=max(0, money))
        assert count_holdings(after) + Counter(money=max(0, -money)) == expected


def assert_resolved(*messages):
    assert [message for message in messages if not message or "{" in message] == []


def assert_result_formats(result):
    report = get_report(result.sheet)
    assert_resolved(format_undo_label(result.summary), format_result(result, report), format_preview(result, [report]))
    assert_resolved(*map(format_event, [*result.events, *report.warnings]), *map(format_event_preview, result.events))
    assert "{" not in format_status_changes(result)


def describe_entries(report):
    return {entry.id: (entry, report.load.costs[entry.id]) for entry in report.character.entries}


def assert_change_set_is_complete(change_set, before, after):
    """Every entry that differs, in its fields or its cost, must be in `change_set`."""
    old_ids, new_ids = ([member.id for member in sheet.characters] for sheet in (before, after))
    assert (change_set.members_changed, change_set.rules_changed) == (old_ids != new_ids, before.rules != after.rules)
    for member_id in new_ids:
        change = change_set.characters.get(member_id, CharacterChange(NO_ASPECTS))
        if change_set.rules_changed or member_id not in old_ids:
            assert change == FULL_CHANGE
            continue
        old_report, new_report = get_report(before, member_id), get_report(after, member_id)
        old, new = describe_entries(old_report), describe_entries(new_report)
        differing_ids = {entry_id for entry_id in old | new if old.get(entry_id) != new.get(entry_id)}
        assert Aspect.LAYOUT in change.aspects or differing_ids <= change.entry_ids
        assert (Aspect.ENTRIES in change.aspects) == (old_report.character.entries != new_report.character.entries)
        old_stats, new_stats = ((r.load.total, r.level, r.speed.value, r.coins) for r in (old_report, new_report))
        assert Aspect.STATS in change.aspects or old_stats == new_stats


def run_fallible(function, *arguments, **options):
    """Call `function`. A rejected edit is a valid outcome if its error has a message."""
    try:
        function(*arguments, **options)
    except StaleEditError, InconsistentSheetError, QuantityLimitError:
        raise
    except HaversackError as error:
        assert_resolved(format_error(error))


def fallible_rule(**strategies):
    def decorate(method):
        @functools.wraps(method)
        def run_method(*arguments, **options):
            run_fallible(method, *arguments, **options)

        return rule(**strategies)(run_method)

    return decorate


class EditMachine(RuleBasedStateMachine):
    @initialize(sheet=generate_sheets(), is_equipped=st.sampled_from([True, True, False]), is_near_limits=st.booleans())
    def create_document(self, sheet, is_equipped, is_near_limits):
        if is_near_limits:
            sheet = approach_limits(sheet)
        for kind in (MemberKind.MULE, MemberKind.PILE, MemberKind.HIRELING):
            sheet = party.add_member(sheet, kind).sheet
        if is_equipped:
            for member_id in (1, 2):
                sheet = edits.add_stacks(sheet, member_id, STARTING_GEAR).sheet
            sheet = sheet.replace_character(replace(sheet.get_character(2), locked_slots=2))
        self.document, self.change_sets = SheetDocument(sheet), []
        self.document.changed.connect(self.change_sets.append)

    @property
    def sheet(self):
        return self.document.sheet

    def select_entry(self, member_id, index):
        entries = self.sheet.get_character(member_id).entries
        if not entries:
            raise EntryNotFoundError(index)
        return entries[index % len(entries)]

    def select_ids(self, member_id, index_list):
        return list(dict.fromkeys(self.select_entry(member_id, index).id for index in index_list))

    def select_location(self, member_id, place, index):
        container_ids = [e.id for e in self.sheet.get_character(member_id).entries if e.item.is_container] or [1]
        if place == Area.INSIDE:
            return Location.from_container(container_ids[index % len(container_ids)])
        return Location(place)

    def count_without_contents(self, member_id, entry_ids):
        entries = map(get_report(self.sheet, member_id).index.get_entry, entry_ids)
        return sum((Counter({entry.item.name: entry.quantity}) for entry in entries), Counter())

    def apply_edit(self, edit, *arguments, gained=(), lost=(), money=None, **options):
        """Apply `edit(sheet, *arguments, **options)`, and check conservation, messages, signals, undo and redo."""
        before = self.sheet
        result = edit(before, *arguments, **options)
        assert_conserved(before, result.sheet, gained, lost, money)
        assert_result_formats(result)
        self.change_sets.clear()
        if self.document.apply(lambda _sheet: result):
            change_counts[edit.__name__] += 1
            self.document.undo_stack.undo()
            assert self.sheet == before
            self.document.undo_stack.redo()
            applied, undone, redone = self.change_sets
            assert applied == redone
            assert_change_set_is_complete(applied, before, result.sheet)
            assert_change_set_is_complete(undone, result.sheet, before)
        else:
            assert self.change_sets == []
        assert self.sheet == result.sheet

    @rule(member_id=member_ids, stacks=st.lists(generate_stacks(), min_size=1, max_size=5))
    def add_stacks(self, member_id, stacks):
        self.apply_edit(edits.add_stacks, member_id, stacks, gained=count_pieces(stacks))

    @fallible_rule(
        member_id=member_ids, stacks=st.lists(generate_stacks(), min_size=1, max_size=2), place=places, index=indexes
    )
    def drop_stacks(self, member_id, stacks, place, index):
        location = self.select_location(member_id, place, index)
        self.apply_edit(edits.drop_stacks, member_id, stacks, location, gained=count_pieces(stacks))

    @fallible_rule(
        member_id=member_ids, index_list=index_lists, place=places, index=indexes, count=counts, on_entry=st.booleans()
    )
    def move_entries(self, member_id, index_list, place, index, count, on_entry):
        entry_ids, target = self.select_ids(member_id, index_list), self.select_entry(member_id, index)
        location = target.location if on_entry else self.select_location(member_id, place, index)
        options = {"target_id": target.id if on_entry else None, "count": count if len(entry_ids) == 1 else None}
        self.apply_edit(edits.move_entries, member_id, entry_ids, location, **options)

    @fallible_rule(member_id=member_ids, index=indexes, container_index=indexes)
    def move_into_container(self, member_id, index, container_index):
        location = self.select_location(member_id, Area.INSIDE, container_index)
        self.apply_edit(move_into_container, member_id, self.select_ids(member_id, [index]), location)

    @fallible_rule(member_id=member_ids, recipient_id=st.integers(1, 3), index_list=index_lists, count=counts)
    def give_entries(self, member_id, recipient_id, index_list, count):
        self.apply_edit(party.give_entries, member_id, self.select_ids(member_id, index_list), recipient_id, count)

    @fallible_rule(member_id=member_ids, index=indexes, quantity=st.sampled_from([0, 1, 2, 5, 50, 700]))
    def set_quantity(self, member_id, index, quantity):
        entry = self.select_entry(member_id, index)
        gained, lost = {entry.item.name: quantity}, {entry.item.name: entry.quantity}
        self.apply_edit(edits.set_quantity, member_id, entry.id, quantity, gained=gained, lost=lost)

    @fallible_rule(member_id=member_ids, index=indexes, stack=generate_stacks())
    def update_entry(self, member_id, index, stack):
        entry = self.select_entry(member_id, index)
        self.apply_edit(edits.update_entry, member_id, entry.id, replace(stack.item, name=entry.item.name))

    @fallible_rule(member_id=member_ids, index=indexes)
    def use_item(self, member_id, index):
        entry = self.select_entry(member_id, index)
        is_piece_used = not entry.item.max_charges or (entry.item.consumable and entry.item.charges == 1)
        self.apply_edit(edits.use_item, member_id, entry.id, lost={entry.item.name: int(is_piece_used)})

    @fallible_rule(member_id=member_ids, index=indexes, count=st.just(1) | st.integers(1, 30))
    def split_stack(self, member_id, index, count):
        self.apply_edit(edits.split_stack, member_id, self.select_entry(member_id, index).id, count)

    @fallible_rule(member_id=member_ids, index=indexes)
    def draw_item(self, member_id, index):
        self.apply_edit(edits.draw_item, member_id, self.select_entry(member_id, index).id)

    @fallible_rule(member_id=member_ids, index_list=index_lists)
    def pack_entries(self, member_id, index_list):
        self.apply_edit(edits.pack_entries, member_id, self.select_ids(member_id, index_list))

    @fallible_rule(member_id=member_ids, index_list=index_lists)
    def duplicate_entries(self, member_id, index_list):
        entry_ids = self.select_ids(member_id, index_list)
        gained = count_pieces(edits.copy_entries(self.sheet, member_id, entry_ids))
        self.apply_edit(edits.duplicate_entries, member_id, entry_ids, gained=gained)

    @fallible_rule(member_id=member_ids, index_list=index_lists, keep_contents=st.booleans())
    def delete_entries(self, member_id, index_list, keep_contents):
        entry_ids = self.select_ids(member_id, index_list)
        if keep_contents:
            lost = self.count_without_contents(member_id, entry_ids)
        else:
            lost = count_pieces(edits.copy_entries(self.sheet, member_id, entry_ids))
        self.apply_edit(edits.delete_entries, member_id, entry_ids, keep_contents=keep_contents, lost=lost)

    @rule(member_id=member_ids, price=prices, signs=st.permutations([1, -1]))
    def pay_and_gain_coins(self, member_id, price, signs):
        amounts = [(price, self.sheet.rules.coins.find_denomination("gp"))]
        for sign in signs:
            edit = trade.gain_coins if sign > 0 else trade.pay_coins
            run_fallible(self.apply_edit, edit, member_id, amounts, money=sign * price)

    @fallible_rule(member_id=member_ids, index_list=index_lists)
    def sell_entries(self, member_id, index_list):
        entry_ids = self.select_ids(member_id, index_list)
        lost = self.count_without_contents(member_id, entry_ids)
        self.apply_edit(trade.sell_entries, member_id, [trade.Sale(i, Fraction(0)) for i in entry_ids], lost=lost)

    @fallible_rule(
        member_id=member_ids, stack=generate_stacks([s for s in GEAR if s.item.kind != "coin"]), price=prices
    )
    def buy_stacks(self, member_id, stack, price):
        self.apply_edit(trade.buy_stacks, member_id, [stack], price, gained=count_pieces([stack]), money=-price)

    @fallible_rule(member_id=member_ids, count=st.sampled_from([15, 1, 40]), coin_ids=st.permutations(["sp", "gp"]))
    def exchange_coins(self, member_id, count, coin_ids):
        given, received = map(self.sheet.rules.coins.find_denomination, coin_ids)
        self.apply_edit(trade.exchange_coins, member_id, count, given, received, money=0)

    @rule(member_id=member_ids)
    def consolidate_coins(self, member_id):
        self.apply_edit(trade.consolidate_coins, member_id, money=0)

    @rule(member_id=member_ids, key=st.sampled_from(SortKey))
    def sort_lists(self, member_id, key):
        self.apply_edit(sort_lists, member_id, key)

    @fallible_rule(kind=st.sampled_from(MemberKind))
    def add_member(self, kind):
        self.apply_edit(party.add_member, kind)

    @rule(other=generate_sheets(max_stacks=3))
    def import_members(self, other):
        self.apply_edit(party.import_members, other, gained=count_by_name(other))

    @fallible_rule()
    def remove_member(self):
        member_id = self.sheet.characters[-1].id
        if member_id > 3:  # the other rules address members 1 to 3
            self.apply_edit(party.remove_member, member_id, lost=count_by_name(self.sheet.extract_character(member_id)))

    @fallible_rule(member_id=st.integers(1, 2), index=indexes, score=st.integers(1, 20))
    def set_attribute(self, member_id, index, score):
        if not (attributes := self.sheet.rules.attributes):
            return
        self.apply_edit(character.set_attribute, member_id, attributes[index % len(attributes)].id, score)

    @fallible_rule(member_id=member_ids)
    def split_coins(self, member_id):
        self.apply_edit(party.split_coins, member_id, [1, 2], money=0)

    @rule(
        member_id=st.integers(1, 2),
        sequence=st.permutations([tidy_inventory, character.toggle_pack, character.release_slot]),
    )
    def rearrange_backpack(self, member_id, sequence):
        for edit in sequence:
            run_fallible(self.apply_edit, edit, member_id)

    @fallible_rule()
    def buy_slot(self):
        self.apply_edit(character.buy_slot, 1 if self.sheet.get_character(1).locked_slots else 2, is_free=True)

    @rule(level_index=st.integers(0, 1), keep_essentials=st.booleans(), consolidate_coins=st.booleans())
    def lighten_load(self, level_index, **options):
        for plan in plan_lightening(
            self.sheet, 1, min(level_index, len(self.sheet.rules.levels) - 2), LightenOptions(**options)
        )[:1]:
            self.apply_edit(apply_plan, plan, money=0)
            assert get_report(self.sheet).level_index <= level_index

    @rule(size=sizes, resize_items=st.booleans())
    def set_size(self, size, resize_items):
        self.apply_edit(character.set_size, 1, size, resize_items=resize_items)

    @rule(rules=rule_sets)
    def switch_rules(self, rules):
        self.apply_edit(party.switch_rules, rules)

    @fallible_rule(member_id=member_ids, index=indexes, value=st.sampled_from([0, 1, 2, 12]))
    def set_input(self, member_id, index, value):
        if inputs := [*self.sheet.rules.list_stats(), *self.sheet.rules.resources]:
            self.apply_edit(play_edits.set_input, member_id, inputs[index % len(inputs)].id, Fraction(value))

    @rule(member_id=st.integers(1, 2), index=indexes, level=st.integers(0, 6))
    def describe_character(self, member_id, index, level):
        rules = self.sheet.rules
        for detail in rules.details[:1]:
            self.apply_edit(play_edits.set_detail, member_id, detail, "x" * level)
        if rules.conditions:
            condition = rules.conditions[index % len(rules.conditions)]
            self.apply_edit(play_edits.set_condition, member_id, condition.id, min(level, condition.max_level))
        if rules.spellcasting:
            self.apply_edit(play_edits.set_casting_attribute, member_id, rules.attributes[index % 6].id)

    @fallible_rule(member_id=st.integers(1, 2), ability=st.sampled_from(ABILITIES), is_removed=st.booleans())
    def add_and_use_ability(self, member_id, ability, is_removed):
        self.apply_edit(play_edits.replace_ability, member_id, None, ability)
        added = getattr(self.sheet.get_character(member_id), ABILITY_FIELDS[type(ability)])[-1]
        if is_removed:
            self.apply_edit(play_edits.replace_ability, member_id, added, None)
        elif isinstance(added, Feature):
            self.apply_edit(play_edits.use_feature, member_id, added)

    @fallible_rule(change=st.sampled_from([-99, -99, -3, 4]), index=indexes, hit_dice_count=st.integers(0, 1))
    def fight_and_rest(self, change, index, hit_dice_count):
        rules, random = self.sheet.rules, Random(index)
        if not rules.health:
            return
        run_fallible(self.apply_edit, resources.set_resource, 1, rules.health.resource, 9)
        if rules.spellcasting:
            run_fallible(self.apply_edit, resources.set_resource, 1, rules.spellcasting.slots[0], 1)
            run_fallible(self.apply_edit, resources.cast_spell, 1, Spell(name="Sleep", level=1))
        self.apply_edit(resources.change_health, 1, change)
        if saves := rules.health.death_saves:
            roll = roll_check(get_report(self.sheet).stats.checks[saves.stat], random)
            run_fallible(self.apply_edit, resources.record_death_save, 1, roll)
        self.apply_edit(take_rest, 1, rules.rests[index % len(rules.rests)], random, hit_dice_count)

    @fallible_rule(member_id=st.integers(1, 2))
    def spend_ammunition(self, member_id):
        self.apply_edit(spend_ammunition, member_id, DART_THROWER, lost={"Dart": 1})

    @fallible_rule(member_id=member_ids, index=indexes)
    def toggle_attunement(self, member_id, index):
        self.apply_edit(magic_items.toggle_attunement, member_id, self.select_entry(member_id, index).id)

    @fallible_rule(member_id=member_ids, index=indexes, is_revealed=st.booleans())
    def conceal_and_reveal_item(self, member_id, index, is_revealed):
        entry = self.select_entry(member_id, index)
        known, unknown = {entry.item.name: entry.quantity}, {"Curio": entry.quantity}
        self.apply_edit(magic_items.conceal_item, member_id, entry.id, "Curio", gained=unknown, lost=known)
        entry = next(e for e in self.sheet.get_character(member_id).entries if e.item.identity)
        if is_revealed:
            known, unknown = {entry.item.identity.name: entry.quantity}, {"Curio": entry.quantity}
            self.apply_edit(magic_items.reveal_item, member_id, entry.id, gained=known, lost=unknown)

    @rule(rules_id=st.sampled_from(["slots", "load-points", "5e-variant"]))
    def upgrade_rules(self, rules_id):
        self.apply_edit(party.switch_rules, load_test_rules(str(RELEASE_1_RULES_DIRECTORY / f"{rules_id}.toml")))
        self.apply_edit(upgrade_rules, load_test_rules(rules_id))

    @invariant()
    def check_slot_capacity(self):
        for member in self.sheet.characters:
            index, entries_by_slot = get_report(self.sheet, member.id).index, defaultdict(list)
            for entry in (entry for entry in member.entries if isinstance(entry.place, int)):
                covered_slots = range(entry.place, entry.place + index.get_span(entry))
                assert set(covered_slots) <= set(index.layout.get_region_slots(entry.place))
                for slot in covered_slots:
                    entries_by_slot[slot].append(entry)
            for entries in entries_by_slot.values():
                assert_entries_fit_slot(index, entries)

    @invariant()
    def check_serialisation_round_trip(self):
        assert parse_sheet(serialise_sheet(self.sheet)) == (self.sheet, ())


def assert_entries_fit_slot(index, entries):
    if not index.rules.has_slot_capacity or index.get_span(entries[0]) > 1:
        assert len(entries) == 1
    if index.rules.has_slot_capacity:
        quantities = Counter()
        for entry in entries:
            quantities[index.get_rate(entry.item)] += entry.quantity
        used_room = sum(rate.count_stacks(quantity) * rate.cost for rate, quantity in quantities.items())
        assert used_room <= max(map(index.get_span, entries))


@pytest.mark.usefixtures("qapp")
def test_random_edit_sequences_keep_invariants_and_every_edit_succeeds():
    machine_settings = settings(stateful_step_count=40)
    change_counts.clear()
    run_state_machine_as_test(EditMachine, settings=machine_settings)
    # Hypothesis derives the examples from the source text and enables a random subset of rules in each, so any
    # change to the code can leave a working edit without a success. Fixed extra seeds rule that out.
    for extra_seed in range(3):
        if set(change_counts) < EDIT_NAMES:
            run_state_machine_as_test(seed(extra_seed)(lambda: EditMachine()), settings=machine_settings)
    assert set(change_counts) == EDIT_NAMES, "every edit in EDIT_NAMES must change the sheet at least once"
