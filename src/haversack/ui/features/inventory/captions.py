"""The captions and placeholders of the board's regions."""

from haversack.core.i18n import N_, _
from haversack.engine.stats.report import CharacterReport
from haversack.model.rules.regions import Region, RegionRole
from haversack.presentation.entries import format_trinkets_usage
from haversack.presentation.numbers import format_load_amount

_PLACEHOLDERS = {
    RegionRole.BACKPACK: N_("Drag gear here, or type it in the box on the left"),
    RegionRole.WORN: N_("Armour, clothes, jewellery"),
    RegionRole.TRINKETS: N_("Rings, papers, keys"),
    RegionRole.CARRIED: N_("In the arms, or an extra sack"),
    RegionRole.STASH: N_("Owned, but left somewhere"),
}
_ANIMAL_PLACEHOLDERS = _PLACEHOLDERS | {
    RegionRole.WORN: N_("Saddle, harness, barding"),
    RegionRole.CARRIED: N_("Sacks, chests, bulky loads"),
}


def get_placeholder(region: Region, *, has_hands: bool = True) -> str:
    return _((_PLACEHOLDERS if has_hands else _ANIMAL_PLACEHOLDERS)[region.role])


def format_fast_access_caption(report: CharacterReport) -> str:
    if report.rules.fetch:
        return _("no action to draw")
    return "" if report.rules.has_slot_capacity else _("one entry to a slot")


def format_backpack_caption(report: CharacterReport) -> str:
    if report.character.pack_dropped:
        return _("dropped: it does not count, and is out of reach")
    if rule := report.layout.fetch_rules:
        return _(
            "an action and a {attribute} check, or a search", attribute=report.rules.get_attribute(rule.attribute).label
        )
    return _format_region_load(report.layout.backpack, report)


def format_area_caption(region: Region, report: CharacterReport) -> str:
    if region.role == RegionRole.TRINKETS:
        return format_trinkets_usage(report)
    is_counted = region.counts and region.role != RegionRole.STASH
    return _format_region_load(region, report) if is_counted else _("not counted")


def _format_region_load(region: Region, report: CharacterReport) -> str:
    amount = report.load.region_totals.get(region.id)
    return format_load_amount(amount, report.rules) if amount else ""
