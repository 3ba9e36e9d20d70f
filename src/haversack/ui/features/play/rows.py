"""The rows for a character's stats, skills, attacks, features and spells."""

from collections.abc import Callable
from copy import replace
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QWidget

from haversack.core.dice import parse_dice
from haversack.core.i18n import _
from haversack.engine.inventory.edits import draw_item
from haversack.engine.play import edits, resources
from haversack.engine.play.attacks import Attack, list_attacks
from haversack.engine.result import Edit
from haversack.engine.stats.checks import Check, RollMode
from haversack.engine.stats.stat_block import ResourceValue
from haversack.model.abilities import Ability, CustomAttack, Feature, Spell
from haversack.model.item import Entry
from haversack.model.rules.levels import Level
from haversack.model.rules.stats import Stat, StatGroup
from haversack.presentation import rolls as roll_text
from haversack.presentation.derivations import format_value_derivation
from haversack.presentation.entries import format_entry_location
from haversack.presentation.modifiers import format_modifiers
from haversack.presentation.numbers import format_signed
from haversack.presentation.text import join_parts
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.selection import SelectionState
from haversack.ui.features.play.roller import Roller
from haversack.ui.features.play.row_list import Chip, Row
lazy from haversack.ui.features.play.ability_dialogs import run_ability_dialog, run_rating_dialog


def build_check_chip(check: Check, run: Callable[[RollMode], object]) -> Chip:
    has_load_penalty = any(isinstance(step.source, Level) and step.amount < 0 for step in check.bonus.modifiers)
    is_penalised = has_load_penalty or check.mode in (RollMode.DISADVANTAGE, RollMode.MINIMUM)
    return Chip(format_signed(check.total_bonus), run, roll_text.format_mode_mark(check), is_penalised)


@dataclass
class RowBuilder:
    parent: QWidget
    selection: SelectionState
    editor: EditController
    actions: ActionManager
    roller: Roller

    def build_stat_rows(self, group: StatGroup) -> list[Row]:
        rows, stats = [self._build_stat_row(stat, group) for stat in group.stats], self.selection.report.stats
        for key, skill in stats.custom_skills.items() if group.open else ():
            check, tag_label = stats.checks[key], stats.rules.tags.get(skill.tag or "", "")
            chip = build_check_chip(check, partial(self.roller.roll_check, check))
            rows.append(
                Row(
                    skill.name,
                    partial(roll_text.format_check_formula, check),
                    (chip,),
                    tag_label,
                    edit=self._bind_dialog(skill),
                )
            )
        return rows

    def _build_stat_row(self, stat: Stat, group: StatGroup) -> Row:
        stats = self.selection.report.stats
        if check := stats.checks.get(stat.id):
            chip, describe = (
                build_check_chip(check, partial(self.roller.roll_check, check)),
                partial(roll_text.format_check_formula, check),
            )
        else:
            value = stats.values[stat.id]
            chip, describe = (
                Chip(roll_text.format_stat_value(stat, value.value)),
                partial(format_value_derivation, value),
            )
        row, current = Row(stat.label, describe, (chip,), stat.note), stats.get_input(stat)
        if stat.is_ranked and (ranks := group.ranks):
            next_rank = ranks[(ranks.index(Fraction(current)) + 1) % len(ranks)] if current in ranks else ranks[0]
            return replace(
                row,
                mark=current,
                step_mark=partial(self._apply_silently, self.editor.bind_edit(edits.set_stat, stat, next_rank)),
            )
        if stat.has_input:
            return replace(row, edit=lambda: run_rating_dialog(self.parent, self.editor, stat, current))
        return row

    def build_death_save_row(self) -> Row | None:
        stats = self.selection.report.stats
        if not (stats.rules.health and (saves := stats.rules.health.death_saves)):
            return None
        stat = stats.definitions[saves.stat]
        assert isinstance(stat, Stat)
        check = stats.build_stat_check(stat)  # `checks` would build all of them at each change of hit points
        successes, failures = stats.get_resource(saves.successes), stats.get_resource(saves.failures)

        def describe() -> str:
            counts = (f"{value.resource.label} {value.current}" for value in (successes, failures))
            return join_parts(". ", [roll_text.format_check_formula(check), *counts, _("Click a count to change it.")])

        chips = (
            build_check_chip(check, partial(self.roller.roll_death_save, check)),
            Chip(f"✓{successes.current}", partial(self._step_count, successes)),
            Chip(f"✗{failures.current}", partial(self._step_count, failures), is_penalised=failures.current > 0),
        )
        return Row(check.label, describe, chips)

    def build_attack_rows(self) -> list[Row]:
        return list(map(self._build_attack_row, list_attacks(self.selection.report)))

    def _build_attack_row(self, attack: Attack) -> Row:
        source, entry, details = attack.source, attack.entry, roll_text.format_attack_details(attack)

        def describe() -> str:
            damage = attack.damage and _("Damage: {formula}", formula=roll_text.format_damage_formula(attack))
            return join_parts("\n", [roll_text.format_check_formula(attack.check) + ".", damage or ""])

        if entry and not attack.is_ready:
            report = self.selection.report
            chip = Chip(_("Fetch") if report.get_fetch_cost(entry) else _("Draw"), partial(self._fetch_weapon, entry))
            details = _("packed: {place}", place=format_entry_location(entry, report))
            return Row(source.name, describe, (chip,), details, is_dimmed=True)
        chips = [build_check_chip(attack.check, partial(self.roller.roll_attack, attack))]
        chips += (
            [Chip(roll_text.format_damage(attack), partial(self.roller.roll_damage, attack))] if attack.damage else []
        )
        return Row(
            source.name,
            describe,
            tuple(chips),
            details,
            edit=self._bind_dialog(source) if isinstance(source, CustomAttack) else None,
        )

    def build_feature_rows(self) -> list[Row]:
        return list(map(self._build_feature_row, self.selection.character.features))

    def _build_feature_row(self, feature: Feature) -> Row:
        rules, bind_edit = self.selection.rules, self.editor.bind_edit
        rest_label = next((rest.label for rest in rules.rests if rest.id == feature.recharge), "")
        effects = format_modifiers(feature.modifiers, rules)
        use = Chip(
            f"{feature.uses} / {feature.max_uses}", lambda _mode: self.editor.run_edit(edits.use_feature, feature)
        )
        return Row(
            feature.name,
            lambda: join_parts(
                "\n", [feature.name, effects, feature.notes, _("Click the count to use it.") * bool(feature.max_uses)]
            ),
            (use,) if feature.max_uses else (),
            join_parts(" · ", [rest_label, effects, feature.notes[:200]]),
            int(feature.active) if feature.modifiers else None,
            step_mark=partial(
                self._apply_silently,
                bind_edit(edits.replace_ability, feature, replace(feature, active=not feature.active)),
            )
            if feature.modifiers
            else None,
            edit=self._bind_dialog(feature),
        )

    def build_spell_rows(self) -> list[Row]:
        spells = sorted(self.selection.character.spells, key=lambda spell: (spell.level, spell.name.casefold()))
        return list(map(self._build_spell_row, spells))

    def _build_spell_row(self, spell: Spell) -> Row:
        level = _("level {number}", number=spell.level) if spell.level else _("at will")
        chips = self._build_cast_chips(spell) if spell.level else []
        if spell.dice:
            chips.insert(
                0,
                Chip(
                    roll_text.format_dice(parse_dice(spell.dice)),
                    lambda _mode: self.roller.roll_expression(spell.dice, spell.name),
                ),
            )
        toggle = self.editor.bind_edit(edits.replace_ability, spell, replace(spell, prepared=not spell.prepared))
        return Row(
            spell.name,
            lambda: join_parts(
                "\n", [f"{spell.name}, {level}, {_('prepared') if spell.prepared else _('not prepared')}.", spell.notes]
            ),
            tuple(chips),
            join_parts(" · ", [level, spell.notes[:300]]),
            int(spell.prepared),
            not spell.prepared,
            partial(self._apply_silently, toggle),
            self._bind_dialog(spell),
        )

    def _build_cast_chips(self, spell: Spell) -> list[Chip]:
        """Return a chip for the lowest slot that is left, and one for each higher level that the character has."""
        stats, rules = self.selection.report.stats, self.selection.rules.spellcasting
        slot_ids = enumerate(rules.slots if rules else (), 1)
        levels = [level for level, slot_id in slot_ids if level > spell.level and stats.resources[slot_id].limit]
        texts = {spell.level: _("Cast")} | {level: _("at {level}", level=level) for level in levels}
        return [Chip(text, partial(self._cast_spell, replace(spell, level=level))) for level, text in texts.items()]

    def _cast_spell(self, spell: Spell, _mode: RollMode) -> None:
        self.editor.run_edit(resources.cast_spell, spell)

    def _bind_dialog(self, ability: Ability) -> Callable[[], None]:
        return lambda: run_ability_dialog(self.parent, self.editor, type(ability), ability)

    def _apply_silently(self, edit: Edit) -> None:
        self.editor.apply_edit(edit, is_silent=True)

    def _step_count(self, value: ResourceValue, _mode: RollMode) -> None:
        count = (value.current + 1) % ((value.limit or 0) + 1)
        self._apply_silently(self.editor.bind_edit(resources.set_resource, value.resource.id, count))

    def _fetch_weapon(self, entry: Entry, _mode: RollMode) -> None:
        if self.selection.report.get_fetch_cost(entry):
            for container in self.selection.report.index.get_ancestry(entry)[1:]:
                self.selection.set_expanded(container.id, is_expanded=True)
            self.selection.select_entries([entry.id])
            self.actions.trigger_action(ActionId.FOCUS_INVENTORY)
        else:
            draw = self.editor.bind_edit(draw_item, entry.id)
            self.editor.apply_edit(
                lambda sheet: draw(sheet)._replace(placed_ids=())
            )  # a selection would change the page
