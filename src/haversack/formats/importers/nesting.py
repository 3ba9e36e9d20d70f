"""Assembly of matched rows into containers and their contents."""

from collections import defaultdict
from copy import replace

from haversack.core.import_errors import RowTooDeepError
from haversack.core.limits import MAX_CONTAINER_DEPTH
from haversack.engine.import_events import ContainerCycleBroken
from haversack.engine.result import Event
from haversack.formats.importers.matching import RowMatch
from haversack.model.item import ItemKind, ItemStack

_MAX_ANCESTORS = 50  # terminates a cycle of parent keys


def nest_stacks(matches: list[RowMatch]) -> tuple[list[ItemStack], list[Event]]:
    """Return the top-level stacks, and an event for each container cycle that was broken."""
    matches = [match for match in matches if match.stacks]
    children, visited = _group_by_container(matches), set[int]()

    def build_stacks(index: int, depth: int) -> list[ItemStack]:
        visited.add(index)
        match = matches[index]
        if depth > MAX_CONTAINER_DEPTH:
            raise RowTooDeepError(match.row.label)
        contents = [stack for i in children[index] if i not in visited for stack in build_stacks(i, depth + 1)]
        if not contents:
            return match.stacks
        container = match.stacks[0]
        empty_containers = [replace(container, quantity=container.quantity - 1)] if container.quantity > 1 else []
        return [replace(container, quantity=1, contents=tuple(contents)), *empty_containers]

    stacks, events = [stack for index in children[None] for stack in build_stacks(index, 0)], list[Event]()
    for index, match in enumerate(matches):
        if match.is_container and index not in visited:
            events.append(ContainerCycleBroken(match.row.label))
            stacks += [replace(stack, place=None) for stack in build_stacks(index, 0)]
    return stacks, events


def _group_by_container(matches: list[RowMatch]) -> defaultdict[int | None, list[int]]:
    """Map the index of each container, or None for the top level, to the indexes of its contents."""
    indexes_by_key = {match.row.key: index for index, match in enumerate(matches) if match.row.key}
    containers = [(m.stacks[0].item.name.casefold(), index) for index, m in enumerate(matches) if m.is_container]
    indexes_by_name = dict(reversed(containers))

    def find_container(match: RowMatch) -> int | None:
        """Return the nearest ancestor that is a container, which skips parents such as a worn backpack."""
        if not match.row.parent:
            return indexes_by_name.get(match.row.place.casefold()) if isinstance(match.row.place, str) else None
        for _step in range(_MAX_ANCESTORS):
            if (parent_index := indexes_by_key.get(match.row.parent)) is None or matches[parent_index].is_container:
                return parent_index
            match = matches[parent_index]
        return None

    children = defaultdict[int | None, list[int]](list)
    for index, match in enumerate(matches):
        container_index = find_container(match)
        is_worn_armour = match.row.equipped and match.stacks[0].item.kind == ItemKind.ARMOUR
        children[None if container_index == index or is_worn_armour else container_index].append(index)
    return children
