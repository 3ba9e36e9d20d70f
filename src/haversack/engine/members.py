"""Templates for new party members."""

from enum import StrEnum, auto

from haversack.model.character import Character, Role


class MemberKind(StrEnum):
    CHARACTER = auto()
    HIRELING = auto()
    MULE = auto()
    PONY = auto()
    HORSE = auto()
    PILE = auto()


def _define_animal(*, size: int, speed: int, strength: int, strength_points: int) -> frozendict[str, object]:
    scores = {"constitution_defence": strength, "dexterity": 10, "strength": strength}
    return frozendict(
        role=Role.ANIMAL, size=size, speed=speed, attributes=scores | {"strength_points": strength_points}
    )


_MEMBER_TEMPLATES: dict[MemberKind, frozendict[str, object]] = {
    MemberKind.CHARACTER: frozendict(),
    MemberKind.HIRELING: frozendict(role=Role.HIRELING),
    MemberKind.MULE: _define_animal(size=1, speed=40, strength=14, strength_points=8) | {"powerful_build": True},
    MemberKind.PONY: _define_animal(size=1, speed=40, strength=15, strength_points=5),
    MemberKind.HORSE: _define_animal(size=2, speed=60, strength=16, strength_points=6),
    MemberKind.PILE: frozendict(role=Role.PILE),
}


def create_member(kind: MemberKind, name: str) -> Character:
    template = _MEMBER_TEMPLATES[kind]
    animal_kind = kind.value if template.get("role") == Role.ANIMAL else None
    return Character.parse_data({"id": 1, "name": name, "animal_kind": animal_kind, **template})
