"""Rule sets as TOML files: built in, in the user's data directory, or at any path."""

import logging
import re
import tomllib
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any

lazy import tomli_w

from haversack.core import file_errors
from haversack.core.errors import DataError, HaversackError, PathSegment
from haversack.core.file_errors import FileOperation
from haversack.core.limits import MAX_RULE_FILE_BYTES
from haversack.model.rules.errors import UnknownNameError
from haversack.model.rules.rule_set import RuleSet
from haversack.storage.files import decode_text, read_file, wrap_file_errors, write_private
from haversack.storage.paths import RESOURCE_DIRECTORY, get_data_directory

HOUSE_SUFFIX = "-house"  # on the id of a built-in set that was edited
BUILT_IN_RULE_IDS = ("slots", "load-points", "5e", "5e-variant", "knave")
RULES_SUFFIX = ".toml"

_logger = logging.getLogger(__name__)


def parse_rules(data: bytes) -> RuleSet:
    if len(data) > MAX_RULE_FILE_BYTES:
        raise file_errors.RuleFileTooLargeError
    text = decode_text(data)
    try:
        table = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise file_errors.TomlSyntaxError(str(error)) from None
    return RuleSet.parse_data(_resolve_extension(table))


def _resolve_extension(table: dict[str, Any]) -> dict[str, Any]:
    """Add the keys of the part that `extends` names. The table's own keys win, and attributes are merged by id."""
    if (name := table.pop("extends", None)) is None:
        return table
    paths = {path.stem: path for path in (RESOURCE_DIRECTORY / "rules" / "parts").glob("*.toml")}
    if not isinstance(name, str) or name not in paths:
        raise DataError((PathSegment("extends"),), UnknownNameError(str(name), tuple(paths)))
    part, own_attributes = (
        tomllib.loads(paths[name].read_text("utf-8"), parse_float=Decimal),
        table.get("attributes", []),
    )
    if not (isinstance(own_attributes, list) and all(isinstance(attribute, dict) for attribute in own_attributes)):
        return part | table
    attributes = {attribute["id"]: attribute for attribute in part["attributes"]}
    for attribute in own_attributes:
        key = str(attribute.get("id"))
        attributes[key] = attributes.get(key, {}) | attribute
    return part | table | {"attributes": list(attributes.values())}


def find_newer_rules(rules: RuleSet) -> RuleSet | None:
    """Return the built-in set that `rules` is an older copy of, with or without house rules."""
    if (rules_id := rules.id.removesuffix(HOUSE_SUFFIX)) not in BUILT_IN_RULE_IDS or rules.has_character_page:
        return None
    current = resolve_rules(rules_id)
    return current if current.revision > rules.revision else None


def load_rules(path: Path) -> RuleSet:
    with wrap_file_errors(FileOperation.READ_RULES, path):
        return parse_rules(read_file(path, MAX_RULE_FILE_BYTES + 1))


def serialise_rules(rules: RuleSet) -> bytes:
    return tomli_w.dumps(rules.model_dump(mode="json", exclude_none=True)).encode()


def list_rule_paths() -> dict[str, Path]:
    """Return the built-in rule files, then the user's, by the name that `--rules` accepts."""
    built_in = {key: RESOURCE_DIRECTORY / "rules" / f"{key}{RULES_SUFFIX}" for key in BUILT_IN_RULE_IDS}
    user_paths = sorted((get_data_directory() / "rules").glob(f"*{RULES_SUFFIX}"))
    return built_in | {f"own-{path.stem}" if path.stem in built_in else path.stem: path for path in user_paths}


def resolve_rules(id_or_path: str) -> RuleSet:
    paths = list_rule_paths()
    if path := paths.get(id_or_path) or paths.get(id_or_path.casefold()):
        return load_rules(path)
    if not Path(id_or_path).suffix and not Path(id_or_path).exists():
        raise file_errors.UnknownRuleSetError(id_or_path, tuple(paths))
    return load_rules(Path(id_or_path))


def load_all_rules() -> list[RuleSet]:
    """Load every readable rule file. The Rules menu reports the others."""
    rule_sets = []
    for path in list_rule_paths().values():
        try:
            rule_sets.append(load_rules(path))
        except HaversackError as error:
            _logger.warning("Skipping the rule file %s: %s", path, error)
    return rule_sets


def save_user_rules(rules: RuleSet) -> Path | None:
    """Add `rules` to the user's rule files under an unused name. Return None if an equal rule set exists."""
    if rules in load_all_rules():
        return None
    used_keys, stem = list_rule_paths(), re.sub(r"[^a-z0-9]+", "-", rules.name.casefold()).strip("-") or rules.id
    key = next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in used_keys)
    path = get_data_directory() / "rules" / f"{key}{RULES_SUFFIX}"
    with wrap_file_errors(FileOperation.SAVE_RULES, path):
        write_private(path, serialise_rules(rules))
    return path
