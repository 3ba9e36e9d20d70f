"""The report for scripts: `show --json` and the JSON export. The keys are a contract, and are not translated."""

import json
from collections.abc import Sequence
from fractions import Fraction

from haversack.core.i18n import N_
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.inventory import rates
from haversack.engine.stats.checks import Check
from haversack.engine.stats.equipment import find_size_mismatch
from haversack.engine.stats.report import CharacterReport, compute_party_speed
from haversack.formats.exporters.base import Exporter, ExportRequest
from haversack.model.item import Entry
from haversack.presentation.entries import format_location
from haversack.presentation.events import format_events
from haversack.presentation.load import format_load, format_unknown_weights, list_effects
from haversack.presentation.names import format_size_mismatch
lazy from haversack.engine.play.attacks import Attack, list_attacks


def format_json(reports: Sequence[CharacterReport]) -> str:
    document = {
        "rules": reports[0].rules.id,
        "characters": [_serialise_character(report) for report in reports if report.carries_load],
        "party_speed": compute_party_speed(reports),
        "pile": [*_serialise_entries(report) for report in reports if not report.carries_load],
    }
    return json.dumps(document, indent=2, ensure_ascii=False, default=_convert_fraction) + "\n"


def _convert_fraction(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _serialise_character(report: CharacterReport) -> dict[str, object]:
    character, rules = report.character, report.rules
    return {
        "name": character.name,
        "description": character.description,
        "role": character.role,
        "rules": rules.id,
        "size": report.layout.size.name,
        "size_number": character.size,
        "attributes": {attribute.id: report.layout.get_score(attribute.id) for attribute in rules.attributes},
        **_serialise_stats(report),
        "load": report.load.total,
        "load_text": format_load(report),
        "thresholds": [threshold.value for threshold in report.thresholds],
        "level": report.level.name,
        "base_speed": character.speed,
        "speed": report.speed.value,
        "armour_class": report.armour_class and report.armour_class.value,
        "penalties": [effect.text for effect in list_effects(report.level, rules)],
        "warnings": list(filter(None, [*format_events(report.warnings), format_unknown_weights(report)])),
        "pack_dropped": character.pack_dropped,
        "coins": {coin.id: count for coin, count in report.coins.items()},
        "fields": [field.model_dump() for field in character.fields],
        "notes": character.notes,
        "items": _serialise_entries(report),
    }


def _serialise_check(check: Check) -> dict[str, object]:
    return {"dice": str(check.dice), "bonus": check.total_bonus, "mode": check.mode}


def _serialise_attack(attack: Attack) -> dict[str, object]:
    damage = attack.damage and str(attack.damage.add_constant(int(attack.damage_bonus.value)))
    source, check = attack.source, _serialise_check(attack.check)
    return {
        "name": source.name,
        **check,
        "damage": damage,
        "damage_type": source.damage_type,
        "range": source.range,
        "ready": attack.is_ready,
    }


def _serialise_stats(report: CharacterReport) -> dict[str, object]:
    character, rules, stats = report.character, report.rules, report.stats
    levels = {c.id: character.conditions[c.id] for c in rules.conditions if c.id in character.conditions}
    return {
        "details": {detail.id: character.details.get(detail.id, "") for detail in rules.details},
        "stats": {key: value.value for key, value in stats.values.items()}
        | {key: skill.rating for key, skill in stats.custom_skills.items()},
        "resources": {
            key: {"current": value.current, "maximum": value.limit} for key, value in stats.resources.items()
        },
        "rolls": {key: _serialise_check(check) for key, check in stats.checks.items()},
        "conditions": list(levels),
        "condition_levels": levels,
        "attacks": list(map(_serialise_attack, list_attacks(report))),
        "features": [feature.model_dump() for feature in character.features],
        "spells": [spell.model_dump() for spell in character.spells],
        "total_value": report.total_value,
    }


def _serialise_entries(report: CharacterReport) -> list[dict[str, object]]:
    return [_serialise_entry(entry, report) for entry in report.character.entries]


def _serialise_entry(entry: Entry, report: CharacterReport) -> dict[str, object]:
    item, rules, cost = entry.item, report.rules, report.load.costs[entry.id]
    fetch_cost, mismatch = report.get_fetch_cost(entry), find_size_mismatch(report.layout, item)
    return {
        "name": item.name,
        "kind": item.kind,
        "quantity": entry.quantity,
        "weight": rates.get_weight(item, rules),
        "place": format_location(entry.location, report) if entry.parent else entry.place,
        "fetch": fetch_cost and {"dc": fetch_cost.dc, "rounds": fetch_cost.rounds},
        "id": entry.id,
        "inside": entry.parent,
        "stack": rates.get_stack_size(item, rules),
        "bulk": rates.get_bulk(item, rules),
        "load_points": rates.get_load_points(item, rules),
        "size": item.size or 1,
        "cost": cost.amount if cost.is_counted else 0,
        "price": get_unit_value(item, rules),
        "armour_bonus": item.armour_bonus,
        "fit": mismatch and format_size_mismatch(mismatch),
        "charges": [item.charges, item.max_charges] if item.max_charges else None,
        "needs_attunement": item.needs_attunement,
        "attuned": item.attuned,
        "unidentified": item.identity is not None,
        "notes": item.notes,
    }


def _render_json(request: ExportRequest) -> bytes:
    return format_json(request.build_reports()).encode()


EXPORTER = Exporter(".json", N_("JSON"), N_("&JSON…"), _render_json)
