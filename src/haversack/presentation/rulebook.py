"""A rule set as readable text."""

from haversack.core.i18n import N_, _
from haversack.model.item import ItemKind
from haversack.model.rules.levels import Level
from haversack.model.rules.play import Condition, Rest
from haversack.model.rules.regions import Region, RegionRole
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.character import format_fetch_rule
from haversack.presentation.coins import format_price
from haversack.presentation.derivations import format_rule_formula
from haversack.presentation.load import format_level_start, list_effects
from haversack.presentation.modifiers import format_condition_effects, format_modifiers
from haversack.presentation.names import format_kind
from haversack.presentation.numbers import format_decimal, format_fraction, format_full_precision, format_slots
from haversack.presentation.text import join_parts, join_with_and

_SIZE_POWER_MESSAGES = {
    1: N_("A cost is multiplied by the item's size over the carrier's."),
    2: N_("A cost is multiplied by the item's size over the carrier's, squared."),
    3: N_("A cost is multiplied by the item's size over the carrier's, cubed."),
}


def build_rulebook(rules: RuleSet) -> dict[str, list[str]]:
    """Return paragraphs by heading."""
    sections = {
        _("Load"): _describe_load(rules),
        _("Levels"): _describe_levels(rules),
        _("Places"): [_describe_region(region, rules) for region in rules.regions],
        _("Coins"): _describe_coins(rules),
        _("Size"): _describe_sizes(rules),
        _("Armour"): _describe_armour(rules),
        _("Fetching"): _describe_fetching(rules),
        _("Rolls"): _describe_rolls(rules),
        _("Conditions"): [_describe_condition(condition, rules) for condition in rules.conditions],
        _("Rests"): [_describe_rest(rest, rules) for rest in rules.rests],
        _("Credit"): [rules.credit] if rules.credit else [],
    }
    return {heading: paragraphs for heading, paragraphs in sections.items() if paragraphs}


def _describe_load(rules: RuleSet) -> list[str]:
    room, derive = rules.room, rules.derive
    if rules.measure == Measure.WEIGHT:
        return [_("Load is the weight of all that counts, in pounds. An item of unknown weight adds none.")]
    if rules.measure == Measure.POINTS:
        return [
            _("Each stack costs its Load-Points, and a part stack costs as much as a whole one."),
            _("Like items are counted together, wherever they are carried."),
            _(
                "An item with no rating costs 1 for each {pounds} lb, rounded up to {step}; {default} if its weight is "
                "unknown too.",
                pounds=format_decimal(derive.pounds_to_a_point),
                step=format_fraction(derive.point_step),
                default=format_decimal(derive.unknown_points),
            ),
        ]
    return [
        _("Load is the slots that hold anything, plus the room of what is Carried, rounded up.")
        if rules.has_slot_capacity
        else _("Load is the room of all that counts, added up and then rounded up."),
        _(
            "For each stack, a minor item takes {minor}, a normal one {normal} and a heavy one {heavy}.",
            minor=format_slots(room.minor),
            normal=format_slots(room.normal),
            heavy=format_slots(room.heavy),
        ),
        _(
            "An insignificant item takes (the letters in its name + {extra}) ÷ {letters} of a slot, "
            "whatever the quantity.",
            extra=room.letters_extra,
            letters=room.letters_to_a_slot,
        )
        if room.letters_to_a_slot
        else _("An insignificant item takes no room, whatever the quantity."),
        _(
            "An item with no bulk is insignificant under {insignificant} lb, minor to {minor} lb, normal to {normal} "
            "lb and heavy to {heavy} lb. Past that it takes a slot for each {pounds} lb.",
            insignificant=format_fraction(derive.insignificant_under),
            minor=format_decimal(derive.minor_to),
            normal=format_decimal(derive.normal_to),
            heavy=format_decimal(derive.heavy_to),
            pounds=format_decimal(derive.pounds_to_a_slot),
        ),
    ]


def _describe_level(level: Level, rules: RuleSet) -> str:
    name = level.name
    if level.threshold:
        name += ", " + format_level_start(format_rule_formula(level.threshold, rules), rules)
    effects = ". ".join(effect.text for effect in list_effects(level, rules)) or _("No penalties")
    text = _("{name}: {status}.", name=name, status=effects)
    return f"{text} {_('Bonuses to maximum load raise this.')}" if level.takes_bonus else text


def _describe_levels(rules: RuleSet) -> list[str]:
    paragraphs = [_describe_level(level, rules) for level in rules.levels]
    paragraphs += [
        _("The bonus of the armour worn is first taken off {attribute}.", attribute=attribute.label)
        for attribute in rules.attributes
        if attribute.less_armour
    ]
    if any(level.speed_times != 1 for level in rules.levels):
        paragraphs.append(
            _(
                "A multiplied speed is rounded to {step} ft. It falls by at least {loss} ft, but not below {floor} ft.",
                step=rules.speed.step,
                loss=rules.speed.least_loss,
                floor=rules.speed.floor,
            )
        )
    return paragraphs


def _describe_region(region: Region, rules: RuleSet) -> str:
    facts = []
    if region.slots_from:
        facts.append(_("{formula} slots", formula=format_rule_formula(region.slots_from, rules)))
    elif region.slots:
        facts.append(format_slots(region.slots))
    if region.is_numbered:
        facts += [_("{count} if {size}", count=count, size=size) for size, count in region.slots_by_size.items()]
        facts += [] if rules.has_slot_capacity else [_("each holds one entry")]
    if region.slot_price is not None:
        facts.append(_("a slot costs {price}", price=format_price(region.slot_price, rules)))
    values = {"name": region.label, "status": "; ".join([*facts, _describe_counting(region)])}
    if region.role == RegionRole.BACKPACK:
        return _("{name}: {status}, unless it is dropped.", **values)
    return _("{name}: {status}.", **values)


def _describe_counting(region: Region) -> str:
    if region.role == RegionRole.TRINKETS:
        return _("one free slot for insignificant items")
    if region.role == RegionRole.STASH or not region.counts:
        return _("does not count")
    if set(region.counts) == set(ItemKind):
        return _("counts")
    return _("only {kinds} counts", kinds=", ".join(map(format_kind, region.counts)))


def _describe_coins(rules: RuleSet) -> list[str]:
    coins = rules.coins
    stack = (
        _("{count:,} coins or gems", count=coins.stack)
        if coins.gems_count_as_coins
        else _("{count:,} coins", count=coins.stack)
    )
    cost = {
        Measure.WEIGHT: _("{count} coins weigh a pound.", count=format_decimal(coins.to_a_pound)),
        Measure.POINTS: _("{stack} cost {points} LP.", stack=stack, points=format_decimal(coins.points)),
        Measure.SLOTS: _("{stack} take {slots}.", stack=stack, slots=format_slots(coins.room)),
    }[rules.measure]
    if coins.pooled and rules.measure != Measure.WEIGHT:
        cost += " " + _("All kinds are pooled before rounding.")
    values = (
        _("{name} ({id}) is worth {value}", name=coin.name, id=coin.id, value=format_full_precision(coin.value))
        for coin in coins.denominations
    )
    return [cost, ", ".join(values) + "."]


def _describe_sizes(rules: RuleSet) -> list[str]:
    paragraphs = []
    if rules.size_power:
        sizes = (_("{size} is {number}", size=size.name, number=format_decimal(size.number)) for size in rules.sizes)
        paragraphs += [", ".join(sizes) + ".", _(_SIZE_POWER_MESSAGES[rules.size_power])]
    if factors := [f"{size.name} × {format_fraction(size.carries)}" for size in rules.sizes if size.carries != 1]:
        paragraphs.append(_("Thresholds are multiplied for size: {factors}.", factors=", ".join(factors)))
    if rules.fit:
        paragraphs.append(
            _(
                "Armour and outfits of another size cannot be worn. A smaller weapon or shield is less effective, a "
                "larger one is heavily penalised, and one {ratio} times the wielder's size is unusable.",
                ratio=format_decimal(rules.fit.unusable_at),
            )
        )
    return paragraphs


def _describe_armour(rules: RuleSet) -> list[str]:
    paragraphs, rule = [], rules.armour_class
    if rule and rule.attribute:
        paragraphs.append(
            _(
                "AC is {base} + the armour's bonus + one shield in hand + other bonuses + the {attribute} modifier, "
                "within the armour's cap.",
                base=rule.base,
                attribute=rules.get_attribute(rule.attribute).label,
            )
        )
    elif rule:
        paragraphs.append(_("AC is {base} + the armour's bonus + one shield in hand + other bonuses.", base=rule.base))
    if heavy_armour := rules.heavy_armour:
        paragraphs.append(
            _(
                "Armour that needs more {attribute} than the wearer has costs {penalty} ft of speed.",
                attribute=rules.get_attribute(heavy_armour.attribute).label,
                penalty=heavy_armour.speed_minus,
            )
        )
    return paragraphs


def _describe_fetching(rules: RuleSet) -> list[str]:
    if not (fetch := rules.fetch):
        return []
    paragraphs = [
        format_fetch_rule(rules),
        _(
            "The DC is the item's position. A search takes a round for each {slots}, counted from slot {first}.",
            slots=format_slots(fetch.slots_to_a_round),
            first=fetch.counted_from,
        ),
        _(
            "What is Carried or in a container has position {position}.",
            position=fetch.carried_position or _("one past the last slot"),
        ),
    ]
    if levels := [level.name for level in rules.levels if level.fetch_disadvantage]:
        paragraphs.append(_("The check is at disadvantage while {levels}.", levels=_(" or ").join(levels)))
    return paragraphs


def _describe_rolls(rules: RuleSet) -> list[str]:
    if not rules.has_character_page:
        return []
    roll = rules.roll
    paragraphs = [_("A roll is {dice} + its bonus.", dice=roll.dice)]
    if roll.die_cap:
        paragraphs.append(
            _("The die counts as at most {cap}, where “value” is the bonus without load penalties.", cap=roll.die_cap)
        )
    if roll.advantage:
        paragraphs.append(
            _("With advantage, roll twice and keep the higher; with disadvantage, the lower. Together they cancel.")
        )
    if roll.advantage and roll.passive_step:
        paragraphs.append(
            _("A passive score gains {step} for advantage, and loses {step} for disadvantage.", step=roll.passive_step)
        )
    if rules.attacks and rules.attacks.critical_from:
        paragraphs.append(
            _("An attack is critical from {face} on the die: twice the damage dice.", face=rules.attacks.critical_from)
        )
    if rules.health and (saves := rules.health.death_saves):
        paragraphs.append(_("A death save succeeds on {dc} or more.", dc=saves.dc))
    return paragraphs


def _describe_condition(condition: Condition, rules: RuleSet) -> str:
    levels = [
        _("Level {level} adds {effects}", level=level, effects=effects)
        for level, modifiers in enumerate(condition.levels, 1)
        if (effects := format_modifiers(modifiers, rules))
    ]
    status = join_parts(". ", [*levels, format_condition_effects(condition, 0, rules).removesuffix(".")])
    return _("{name}: {status}.", name=condition.label, status=status or _("No penalties"))


def _describe_rest(rest: Rest, rules: RuleSet) -> str:
    slot_ids = set(rules.spellcasting.slots if rules.spellcasting else ())
    grouped_ids = slot_ids if slot_ids <= set(rest.resets) else set()
    resets = [rules.get_resource(key).label for key in rest.resets if key not in grouped_ids]
    resets += [_("spell slots")] if grouped_ids else []
    facts = [_("resets {resources}", resources=join_with_and(resets))] if resets else []
    facts += [
        _("restores {amount} of {resource}", amount=amount, resource=rules.get_resource(key).label)
        for key, amount in rest.restores.items()
    ]
    facts += [_("removes a level of {condition}", condition=c.label) for c in rules.conditions if c.id in rest.eases]
    facts += [_("hit dice can be spent to heal")] if rest.spends_hit_dice else []
    labels = [other.label for other in rules.rests if other is rest or other.id in rest.includes]
    facts.append(_("recharges the features and items marked {rests}", rests=_(" or ").join(labels)))
    return _("{name}: {status}.", name=rest.label, status="; ".join(facts))
