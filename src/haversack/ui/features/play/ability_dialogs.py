"""The dialogs for the player's own skills, features, spells and attacks."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from haversack.core.errors import EmptyValueError
from haversack.core.i18n import N_, _
from haversack.engine.play.edits import replace_ability, set_stat
from haversack.engine.result import Edit
from haversack.model.abilities import Ability, CustomAttack, CustomSkill, Feature, Spell
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import Stat
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.common.modifier_editor import ModifierEditor, add_recharge_box

type _Readers = dict[str, Callable[[], object]]  # by field


def _add_skill_inputs(form: FormDialog, skill: CustomSkill, rules: RuleSet) -> _Readers:
    rating, tags = form.add_input(_("Rating"), skill.rating), dict[str | None, str]({None: _("none")})
    tags.update([*([(skill.tag, skill.tag)] if skill.tag else []), *rules.tags.items()])
    return {"rating": lambda: rating.read_integer(-999, 999), "tag": form.add_choice(_("Group"), tags, skill.tag)}


def _add_feature_inputs(form: FormDialog, feature: Feature, rules: RuleSet) -> _Readers:
    maximum = form.add_input(_("Uses"), feature.max_uses or "", _("unlimited"))
    left = form.add_input(_("Uses left"), feature.uses if feature.uses < feature.max_uses else "", _("all"))
    read_recharge, modifiers = add_recharge_box(form, rules, feature.recharge), ModifierEditor(feature.modifiers, rules)
    form.add_row(_("Modifiers"), modifiers)
    return {
        "max_uses": maximum.read_integer,
        "uses": lambda: maximum.read_integer() if left.is_blank else left.read_integer(0, maximum.read_integer()),
        "recharge": read_recharge,
        "modifiers": modifiers.read_modifiers,
        "notes": form.add_notes(feature.notes),
    }


def _add_spell_inputs(form: FormDialog, spell: Spell, rules: RuleSet) -> _Readers:
    level = form.add_input(_("Level"), spell.level or "", _("0 needs no slot"))
    max_level = max(spell.level, len(rules.spellcasting.slots) if rules.spellcasting else 0)
    return {
        "level": lambda: level.read_integer(0, max_level),
        "dice": form.add_input(_("Dice"), spell.dice, _("damage or healing, such as 3d6")).read_dice,
        "prepared": form.add_check_box(_("Prepared"), spell.prepared).isChecked,
        "notes": form.add_notes(spell.notes),
    }


def _add_attack_inputs(form: FormDialog, attack: CustomAttack, rules: RuleSet) -> _Readers:
    attributes: dict[str | None, str] = {attack.attribute: attack.attribute or ""}
    attributes |= {None: _("none")} | {a.id: a.label for a in rules.attributes if a.modifier}
    read_attribute = form.add_choice(_("Uses"), attributes, attack.attribute)
    bonus = form.add_input(_("Other bonus to hit"), attack.attack_bonus)
    return {
        "attribute": read_attribute,
        "attack_bonus": lambda: bonus.read_integer(-999, 999),
        "proficient": form.add_check_box(_("Proficient"), attack.proficient).isChecked,
        "damage": form.add_input(_("Damage"), attack.damage, _("such as 1d10")).read_dice,
        "adds_modifier": form.add_check_box(
            _("Add the score's modifier to the damage"), attack.adds_modifier
        ).isChecked,
        "damage_type": form.add_input(_("Damage type"), attack.damage_type).text,
        "range": form.add_input(_("Range"), attack.range).text,
    }


_DIALOGS: dict[type[Ability], tuple[str, Callable[[FormDialog, Any, RuleSet], _Readers]]] = {
    CustomSkill: (N_("Skill"), _add_skill_inputs),
    Feature: (N_("Feature"), _add_feature_inputs),
    Spell: (N_("Spell"), _add_spell_inputs),
    CustomAttack: (N_("Attack"), _add_attack_inputs),
}


def run_ability_dialog(
    parent: QWidget, editor: EditController, ability_type: type[Ability], old: Ability | None = None
) -> None:
    (title, add_inputs), rules = _DIALOGS[ability_type], editor.sheet.rules
    defaults = {"attribute": rules.attacks.melee} if ability_type is CustomAttack and rules.attacks else {}
    form, initial = (
        FormDialog(parent, _(title), _("Save") if old else _("Add")),
        old or ability_type.parse_data({"name": "?"} | defaults),
    )
    name_input = form.add_input(_("Name"), old.name if old else "")
    readers = add_inputs(form, initial, rules)

    def build_edit() -> Edit:
        with name_input.attach_errors():
            if name_input.is_blank:
                raise EmptyValueError
        new = initial.update_validated(name=name_input.text(), **{field: read() for field, read in readers.items()})
        return editor.bind_edit(replace_ability, old, new)

    def remove_ability() -> None:
        editor.run_edit(replace_ability, old, None)
        form.reject()

    if old:
        form.buttons.addButton(_("Remove"), QDialogButtonBox.ButtonRole.ResetRole).clicked.connect(remove_ability)
    form.run_edit(editor, build_edit)


def run_rating_dialog(parent: QWidget, editor: EditController, stat: Stat, current: Fraction | int) -> None:
    form = FormDialog(parent, stat.label, _("Set"))
    rating = form.add_input(stat.label, current)
    form.run_edit(editor, lambda: editor.bind_edit(set_stat, stat, rating.read_integer(stat.least, stat.most)))
