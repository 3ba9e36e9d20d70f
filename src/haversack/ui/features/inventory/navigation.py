"""Arrow-key movement across the views of a board."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect

from haversack.ui.features.inventory.region_view import RegionView

type CursorPosition = tuple[RegionView, int]


def find_next_position(views: Sequence[RegionView], view: RegionView, direction: tuple[int, int]) -> CursorPosition:
    """Left and right follow the reading order. Up and down go to the nearest cell, in `view` if it has one."""
    dx, dy = direction
    if dx:
        return _find_in_reading_order(views, view, dx)
    other_views = [other for other in views if other is not view]
    return _find_nearest([view], view, dy) or _find_nearest(other_views, view, dy) or (view, view.cursor_row)


def _find_in_reading_order(views: Sequence[RegionView], view: RegionView, step: int) -> CursorPosition:
    positions = [(number, row) for number, other in enumerate(views) for row in other.list_cursor_rows()]
    current = views.index(view), view.cursor_row
    if step > 0:
        number, row = next((position for position in positions if position > current), positions[-1])
    else:
        number, row = next((position for position in reversed(positions) if position < current), positions[0])
    return views[number], row


def _get_global_rect(view: RegionView, row: int) -> QRect:
    return view.visualRect(view.region_model.index(row)).translated(view.viewport().mapToGlobal(QPoint()))


def _find_nearest(views: Sequence[RegionView], origin: RegionView, step: int) -> CursorPosition | None:
    start, candidates = _get_global_rect(origin, origin.cursor_row), list[tuple[int, CursorPosition]]()
    x = start.left() + 30
    for view in views:
        for row in view.list_cursor_rows():
            rect = _get_global_rect(view, row)
            is_visible = view is origin or view.viewport().rect().intersects(
                view.visualRect(view.region_model.index(row))
            )
            gap = rect.top() - start.bottom() if step > 0 else start.top() - rect.bottom()
            if gap >= 0 and is_visible and not rect.isEmpty():
                candidates.append((gap // 2 + 3 * max(rect.left() - x, x - rect.right(), 0), (view, row)))
    return min(candidates, key=lambda candidate: candidate[0])[1] if candidates else None
