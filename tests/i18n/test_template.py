import ast
from collections import Counter
from functools import cache
from string import Formatter

import pytest

from tests.i18n.template import KEYWORDS, SOURCE_PATHS, TEMPLATE_PATH, extract_messages, render_template

_COMPUTED_STRING_NODES = (ast.JoinedStr, ast.TemplateStr, ast.BinOp, ast.Call, ast.IfExp, ast.BoolOp)


def is_translation_call(node):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in KEYWORDS


@cache
def parse_module(path):
    return ast.parse(path.read_bytes())


@cache
def list_calls(path):
    return list(filter(is_translation_call, ast.walk(parse_module(path))))


def get_message_arguments(call):
    return call.args[: len(KEYWORDS[call.func.id])]


def get_literal_messages(call):
    return tuple(node.value for node in get_message_arguments(call) if isinstance(node, ast.Constant))


def find_calls(predicate):
    return [f"{path}:{call.lineno}" for path in SOURCE_PATHS for call in list_calls(path) if predicate(call)]


def has_computed_message(call):
    """Only `_` accepts a variable, which holds a message that `N_` marked."""
    if call.func.id == "_":
        return isinstance(call.args[0], _COMPUTED_STRING_NODES)
    return len(get_literal_messages(call)) != len(KEYWORDS[call.func.id])


def has_unbound_placeholder(call):
    names = {keyword.arg for keyword in call.keywords} | ({"count"} if call.func.id == "ngettext" else set())
    if call.func.id == "N_" or None in names:  # None is a ** argument
        return False
    fields = (field for message in get_literal_messages(call) for _, field, _, _ in Formatter().parse(message))
    return any(field is not None and field not in names for field in fields)


def iter_import_time_nodes(node):
    yield node
    is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):
        yield from iter_import_time_nodes(child)


def test_template_matches_source():
    is_current = TEMPLATE_PATH.read_bytes().splitlines() == render_template().splitlines()
    assert is_current, f"{TEMPLATE_PATH.name} is stale: run `./run messages`"


def test_extraction_finds_same_messages_as_ast_walk():
    for path in SOURCE_PATHS:
        expected = Counter(filter(None, map(get_literal_messages, list_calls(path))))
        actual = Counter(key if isinstance(key, tuple) else (key,) for key, _comments in extract_messages(path))
        assert actual == expected, f"{path}: Babel skips a call nested in parentheses inside another translation call"


def test_message_arguments_are_not_computed():
    assert find_calls(has_computed_message) == []


@pytest.mark.parametrize("source", ['_(f"{a} b")', '_("a" + b)', '_("{}".format(a))', "N_(a)", 'ngettext("a", b, 2)'])
def test_computed_message_check_with_computed_argument_detects_call(source):
    assert has_computed_message(ast.parse(source, mode="eval").body)


def test_placeholders_have_keyword_arguments():
    assert find_calls(has_unbound_placeholder) == []


def test_no_message_is_translated_at_import_time():
    """A module can be imported before `load_translations` runs."""
    assert [
        f"{path}:{node.lineno}"
        for path in SOURCE_PATHS
        for node in iter_import_time_nodes(parse_module(path))
        if is_translation_call(node) and node.func.id != "N_"
    ] == []
