"""The one table of actions. Menus, context menus, shortcuts and the shortcut list are built from it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from haversack.core.i18n import N_
from haversack.engine.members import MemberKind
from haversack.engine.optimizer.sorting import SortKey
from haversack.formats.exporters.registry import EXPORTERS
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.common.selection import Page

_Key = QKeySequence.StandardKey


class ActionSpec(NamedTuple):
    id: ActionId
    text: str
    shortcut: QKeySequence.StandardKey | str = ""
    argument: object = None  # passed to the handler, unless None

    def list_shortcuts(self) -> list[QKeySequence]:
        shortcut = self.shortcut
        if isinstance(shortcut, str):
            return QKeySequence.listFromString(shortcut) if shortcut else []
        return QKeySequence.keyBindings(shortcut)


class MenuSpec(NamedTuple):
    """A menu without entries is filled by its provider each time it opens. None is a separator."""

    id: MenuId
    text: str
    entries: Sequence[ActionSpec | MenuSpec | None] = ()


_MEMBER_TEXTS = {
    MemberKind.CHARACTER: N_("Add a Character"),
    MemberKind.HIRELING: N_("Add a Hireling"),
    MemberKind.MULE: N_("Add a Mule"),
    MemberKind.PONY: N_("Add a Pony"),
    MemberKind.HORSE: N_("Add a Horse"),
    MemberKind.PILE: N_("Add a Shared Pile"),
}
_EXPORT_ENTRIES = [
    *(ActionSpec(ActionId.EXPORT, e.menu_text, "Ctrl+E" if e is EXPORTERS[0] else "", e) for e in EXPORTERS),
    ActionSpec(ActionId.EXPORT_BLANK, N_("&Blank Sheet…")),
]
_SAMPLE_ENTRIES = [
    ActionSpec(ActionId.OPEN_SAMPLE, N_("Slots"), argument="slots"),
    ActionSpec(ActionId.OPEN_SAMPLE, N_("Load-Points"), argument="load-points"),
]
_SORT_TEXTS = {
    SortKey.NAME: N_("&Name"),
    SortKey.LOAD: N_("&Load"),
    SortKey.VALUE: N_("&Value"),
    SortKey.KIND: N_("&Kind"),
}
_SORT_ENTRIES = [ActionSpec(ActionId.SORT_LISTS, text, argument=key) for key, text in _SORT_TEXTS.items()]
_FILE_ENTRIES = (
    ActionSpec(ActionId.NEW_SHEET, N_("&New…"), _Key.New),
    ActionSpec(ActionId.NEW_WINDOW, N_("New &Window"), "Ctrl+Shift+N"),
    ActionSpec(ActionId.OPEN_FILE, N_("&Open…"), _Key.Open),
    MenuSpec(MenuId.RECENT_FILES, N_("Open &Recent")),
    MenuSpec(MenuId.SAMPLES, N_("Open Samp&le"), _SAMPLE_ENTRIES),
    MenuSpec(MenuId.BACKUPS, N_("Earlier &Versions")),
    None,
    ActionSpec(ActionId.SAVE, N_("&Save"), _Key.Save),
    ActionSpec(ActionId.SAVE_AS, N_("Save &As…"), "Ctrl+Shift+S"),
    None,
    ActionSpec(ActionId.IMPORT_FILE, N_("&Import…"), "Ctrl+I"),
    MenuSpec(MenuId.EXPORT, N_("&Export"), _EXPORT_ENTRIES),
    ActionSpec(ActionId.PAGE_SETUP, N_("Page Set&up…")),
    ActionSpec(ActionId.PRINT_PREVIEW, N_("Prin&t Preview…")),
    ActionSpec(ActionId.PRINT, N_("&Print…"), _Key.Print),
    None,
    ActionSpec(ActionId.CLOSE_WINDOW, N_("&Close Window"), "Ctrl+W"),
    ActionSpec(ActionId.QUIT, N_("&Quit"), "Ctrl+Q"),
)
_EDIT_ENTRIES = (
    ActionSpec(ActionId.UNDO, N_("&Undo"), _Key.Undo),
    ActionSpec(ActionId.REDO, N_("&Redo"), _Key.Redo),
    ActionSpec(ActionId.ACCEPT_SUGGESTION, N_("&Take the Offer in the Notice"), "Ctrl+Return"),
    None,
    ActionSpec(ActionId.CUT, N_("Cu&t"), _Key.Cut),
    ActionSpec(ActionId.COPY, N_("&Copy"), _Key.Copy),
    ActionSpec(ActionId.PASTE, N_("&Paste"), _Key.Paste),
    ActionSpec(ActionId.COPY_AS_TEXT, N_("Copy Sheet as Te&xt"), "Ctrl+Shift+C"),
    None,
    ActionSpec(ActionId.SELECT_ALL, N_("Select &All"), _Key.SelectAll),
    ActionSpec(ActionId.FIND, N_("&Find…"), _Key.Find),
)
_CHARACTER_ENTRIES = (
    ActionSpec(ActionId.FOCUS_CATALOGUE, N_("&Add Gear"), "Ctrl+K"),
    ActionSpec(ActionId.NEW_ITEM, N_("&New Item…"), "Ctrl+Shift+K"),
    ActionSpec(ActionId.EDIT_PURSE, N_("&Purse…"), "Ctrl+G"),
    None,
    ActionSpec(ActionId.TOGGLE_PACK, N_("&Drop or Pick Up the Pack"), "Ctrl+B"),
    ActionSpec(ActionId.TIDY, N_("&Tidy…"), "Ctrl+T"),
    ActionSpec(ActionId.LIGHTEN, N_("&Lighten…"), "Ctrl+L"),
    MenuSpec(MenuId.SORT, N_("Sort Lists B&y"), _SORT_ENTRIES),
    ActionSpec(ActionId.BUY_SLOT, N_("&Buy a Backpack Slot")),
    ActionSpec(ActionId.RELEASE_SLOT, N_("&Give Up a Backpack Slot")),
    None,
    ActionSpec(ActionId.RENAME, N_("&Rename"), "F2"),
    ActionSpec(ActionId.EDIT_SIZE, N_("&Size…")),
    ActionSpec(ActionId.EDIT_DETAILS, N_("Bonuses and R&ole…")),
    ActionSpec(ActionId.EDIT_CUSTOM_FIELDS, N_("&Counters and Fields…")),
    ActionSpec(ActionId.SET_PORTRAIT, N_("Choose a Portra&it…")),
    ActionSpec(ActionId.REMOVE_PORTRAIT, N_("Re&move the Portrait")),
)
_ITEM_ENTRIES = (
    ActionSpec(ActionId.USE_ITEM, N_("&Use One"), "U"),
    ActionSpec(ActionId.STEP_QUANTITY, N_("One &More"), "+; =", 1),
    ActionSpec(ActionId.STEP_QUANTITY, N_("One &Less"), "-", -1),
    ActionSpec(ActionId.SET_QUANTITY, N_("Set &Quantity…"), "Q"),
    ActionSpec(ActionId.SPLIT_STACK, N_("S&plit…"), "/"),
    ActionSpec(ActionId.PICK_UP_ONE, N_("Pic&k Up One"), "P"),
    None,
    ActionSpec(ActionId.ROLL_FETCH, N_("&Roll to Fetch"), "R"),
    ActionSpec(ActionId.SEARCH_PACK, N_("Se&arch for It"), "Shift+R"),
    ActionSpec(ActionId.MARK_FOUND, N_("&Found It"), "F"),
    ActionSpec(ActionId.DRAW_ITEM, N_("To &Hand"), "H"),
    ActionSpec(ActionId.WEAR_ITEMS, N_("Put O&n"), "W"),
    ActionSpec(ActionId.PACK_ITEMS, N_("To the &Backpack"), "B"),
    ActionSpec(ActionId.STASH_ITEMS, N_("&Stash"), "S"),
    ActionSpec(ActionId.GIVE_ITEMS, N_("&Give…"), "G"),
    ActionSpec(ActionId.TOGGLE_CONTAINER, N_("&Open or Close"), "O"),
    None,
    ActionSpec(ActionId.EDIT_ITEM, N_("&Edit…"), "E"),
    ActionSpec(ActionId.TOGGLE_ATTUNEMENT, N_("A&ttune, or End It"), "A"),
    ActionSpec(ActionId.CONCEAL_ITEM, N_("Mark as Unidentified…")),
    ActionSpec(ActionId.REVEAL_ITEM, N_("Re&veal")),
    ActionSpec(ActionId.DUPLICATE_ITEMS, N_("Dupl&icate"), "Ctrl+D"),
    ActionSpec(ActionId.SAVE_TO_CATALOGUE, N_("Save to My &Catalogue")),
    ActionSpec(ActionId.SELL_ITEMS, N_("Sell…"), "L"),
    ActionSpec(ActionId.DELETE_ITEMS, N_("&Delete"), "Del; Backspace"),
)
_PLAY_ENTRIES = (
    ActionSpec(ActionId.ROLL_DICE, N_("&Roll Dice"), "Ctrl+R"),
    ActionSpec(ActionId.FOCUS_HEALTH, N_("&Damage or Heal"), "Ctrl+Shift+D"),
    MenuSpec(MenuId.CONDITIONS, N_("&Conditions")),
    MenuSpec(MenuId.RESTS, N_("Re&st")),
    MenuSpec(MenuId.ABILITIES, N_("&Add")),
)
_PARTY_ENTRIES = (
    *(ActionSpec(ActionId.ADD_MEMBER, text, argument=kind) for kind, text in _MEMBER_TEXTS.items()),
    ActionSpec(ActionId.IMPORT_MEMBERS, N_("Add from &Another Sheet…")),
    None,
    ActionSpec(ActionId.SPLIT_COINS, N_("Split &Coins…")),
    ActionSpec(ActionId.SAVE_MEMBER, N_("&Save This Member as a Sheet…")),
    ActionSpec(ActionId.REMOVE_MEMBER, N_("&Remove This Member")),
    ActionSpec(ActionId.STEP_MEMBER, N_("&Next Member"), "Ctrl+PgDown", 1),
    ActionSpec(ActionId.STEP_MEMBER, N_("&Previous Member"), "Ctrl+PgUp", -1),
)
_RULES_ENTRIES = (
    MenuSpec(MenuId.RULE_SETS, N_("&Switch To")),
    ActionSpec(ActionId.EDIT_RULES, N_("&Edit the Rules…")),
    ActionSpec(ActionId.UPGRADE_RULES, N_("&Update to the Current Rules…")),
    ActionSpec(ActionId.IMPORT_RULES, N_("&Import Rules…")),
    ActionSpec(ActionId.EXPORT_RULES, N_("E&xport Rules…")),
)
_VIEW_ENTRIES = (
    ActionSpec(ActionId.SHOW_PAGE, N_("&Gear"), "Ctrl+1", Page.GEAR),
    ActionSpec(ActionId.SHOW_PAGE, N_("&Character"), "Ctrl+2", Page.CHARACTER),
    ActionSpec(ActionId.SHOW_PAGE, N_("S&pells"), "Ctrl+3", Page.SPELLS),
    None,
    MenuSpec(MenuId.THEMES, N_("&Theme")),
    ActionSpec(ActionId.FOCUS_INVENTORY, N_("Go to the &Slots"), "Ctrl+J"),
    ActionSpec(ActionId.CANCEL, N_("&Let Go, or Select Nothing"), "Esc"),
)
_HELP_ENTRIES = (
    ActionSpec(ActionId.SHOW_RULES, N_("The &Rules in Force"), "F1"),
    ActionSpec(ActionId.SHOW_SHORTCUTS, N_("&Shortcuts"), "Ctrl+/"),
    ActionSpec(ActionId.SHOW_LOG, N_("Show the &Log")),
    ActionSpec(ActionId.SHOW_ABOUT, N_("&About Haversack")),
)
MENUS = (
    MenuSpec(MenuId.FILE, N_("&File"), _FILE_ENTRIES),
    MenuSpec(MenuId.EDIT, N_("&Edit"), _EDIT_ENTRIES),
    MenuSpec(MenuId.CHARACTER, N_("&Character"), _CHARACTER_ENTRIES),
    MenuSpec(MenuId.ITEM, N_("&Item"), _ITEM_ENTRIES),
    MenuSpec(MenuId.PLAY, N_("P&lay"), _PLAY_ENTRIES),
    MenuSpec(MenuId.PARTY, N_("&Party"), _PARTY_ENTRIES),
    MenuSpec(MenuId.RULES, N_("&Rules"), _RULES_ENTRIES),
    MenuSpec(MenuId.VIEW, N_("&View"), _VIEW_ENTRIES),
    MenuSpec(MenuId.HELP, N_("&Help"), _HELP_ENTRIES),
)

# Input that views handle themselves, for the shortcut list.
GESTURES = (
    (N_("Move about the slots"), N_("Arrows")),
    (N_("Pick up, and put down"), N_("Space")),
    (N_("Pick up half"), N_("Shift+Space")),
    (N_("Drag one, or half"), N_("Ctrl+drag, Shift+drag")),
    (N_("Drag all that a slot holds"), N_("Drag its number")),
    (N_("Select several"), N_("Ctrl+click, Shift+click, Shift+arrows")),
    (N_("Edit an item, or open a container"), N_("Enter, double-click")),
    (N_("Add from the catalogue, or buy"), N_("Enter, Shift+Enter")),
    (N_("Roll a score, save, skill or attack"), N_("Click, Enter")),
    (N_("Roll with advantage, or disadvantage"), N_("Shift+click, Ctrl+click")),
    (N_("Roll critical damage"), N_("Shift+click")),
    (N_("Step a skill's rank, or prepare a spell"), N_("Click the dot, Space")),
    (N_("Edit a feature, spell or own attack"), N_("Click its name, E")),
    (N_("Step through the thresholds on the load bar"), N_("Left, Right")),
)
