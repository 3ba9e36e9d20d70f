"""The command line. Imports are lazy, so that each command loads only the modules that it uses."""

import argparse
import gc
import io
import os
import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

from haversack import __version__
from haversack.core.errors import HaversackError
from haversack.core.i18n import _, load_translations
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.graphics.system import require_qt
from haversack.storage.log import configure_logging
from haversack.storage.paths import RESOURCE_DIRECTORY
lazy from haversack.engine.stats.report import build_reports
lazy from haversack.formats.exporters import registry as exporter_registry
lazy from haversack.formats.exporters.base import ExportRequest
lazy from haversack.formats.exporters.export import render_export, write_export
lazy from haversack.formats.exporters.json_report import format_json
lazy from haversack.formats.exporters.text import format_text
lazy from haversack.formats.importers import registry as importer_registry
lazy from haversack.formats.new_sheet import NewSheetOptions, create_sheet_file
lazy from haversack.presentation.errors import format_error
lazy from haversack.presentation.events import format_events
lazy from haversack.presentation.text import join_with_or
lazy from haversack.printing.renderer import QtPageRenderer
lazy from haversack.storage.rule_files import BUILT_IN_RULE_IDS
lazy from haversack.storage.sheet_file import load_sheet
lazy from haversack.ui.application import launch_application

COMMANDS = ("new", "show", "export")
_DEFAULT_RULES_ID = "slots"
_INTERRUPTED_STATUS = 130


class _RegistryHelp(NamedTuple):
    """The help texts that list the contents of a registry."""

    rules: str = ""
    importers: str = ""
    exporters: str = ""
    export_suffixes: str = ""


def _build_registry_help() -> _RegistryHelp:
    rule_ids = (_("{id} (the default)", id=key) if key == _DEFAULT_RULES_ID else key for key in BUILT_IN_RULE_IDS)
    importer_names = [f"{_(i.name)} ({', '.join(i.suffixes)})" for i in importer_registry.IMPORTERS]
    exporter_names = [
        _(exporter.help_name) if exporter.help_name else exporter.suffix.removeprefix(".").upper()
        for exporter in exporter_registry.EXPORTERS
    ]
    return _RegistryHelp(
        _("{ids}, one of your own, or a .toml file", ids=", ".join(rule_ids)),
        join_with_or(importer_names),
        _("write sheets as {formats}", formats=join_with_or(exporter_names)),
        join_with_or([exporter.suffix for exporter in exporter_registry.EXPORTERS]),
    )


def _create_base_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="haversack",
        usage="haversack [FILE]\n       haversack {new,show,export} ...",
        description=_("A character and inventory sheet for tabletop games. With no command, it opens its window."),
        epilog=_(
            "examples:\n"
            "  haversack                          open the window\n"
            "  haversack brenna.haversack         open a sheet in it\n"
            "  haversack new pip.haversack --rules load-points --size small --from gear.csv\n"
            "  haversack show pip.haversack --json\n"
            "  haversack export brenna.haversack pip.haversack -o party.pdf\n"
            "\n"
            "Exit status: 0 on success, 1 on an error, 2 on a usage error."
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Haversack {__version__}")
    return parser


def _create_window_parser() -> argparse.ArgumentParser:
    parser = _create_base_parser()
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.set_defaults(handler=_run_window)
    return parser


def _create_command_parser(registry_help: _RegistryHelp) -> argparse.ArgumentParser:
    parser = _create_base_parser()
    commands = parser.add_subparsers(dest="command", title=_("commands"), prog="haversack")
    _configure_new_parser(commands.add_parser("new", help=_("make a sheet")), registry_help)
    _configure_show_parser(commands.add_parser("show", help=_("print a sheet's character, load and gear")))
    _configure_export_parser(commands.add_parser("export", help=registry_help.exporters), registry_help)
    return parser


def _configure_new_parser(parser: argparse.ArgumentParser, registry_help: _RegistryHelp) -> None:
    parser.set_defaults(handler=_run_new)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--rules", default=_DEFAULT_RULES_ID, metavar="ID|PATH", help=registry_help.rules)
    parser.add_argument("--name", metavar="TEXT", help=_("the character's name"))
    parser.add_argument("--size", metavar="NAME|NUMBER", help=_("Tiny to Gargantuan, or a number (default: Medium)"))
    parser.add_argument("--speed", metavar="FEET", help=_("base speed (default: 30)"))
    parser.add_argument(
        "--set",
        dest="assignments",
        action="append",
        default=[],
        type=_parse_assignment,
        metavar="NAME=VALUE",
        help=_(
            "a score (strength=14), an input stat (level=3), a rank (stealth=1) or a resource's maximum "
            "(hit_points=28); may be repeated"
        ),
    )
    parser.add_argument("--from", dest="source", type=Path, metavar="SOURCE", help=registry_help.importers)
    parser.add_argument("--force", action="store_true", help=_("replace FILE if it exists"))


def _configure_show_parser(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(handler=_run_show)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--json",
        action="store_true",
        help=_("as JSON, for scripts: stats, resources, rolls, conditions, attacks, features, spells, load and items"),
    )


def _configure_export_parser(parser: argparse.ArgumentParser, registry_help: _RegistryHelp) -> None:
    parser.set_defaults(handler=_run_export)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="OUT",
        help=_("its extension picks the format: {suffixes}", suffixes=registry_help.export_suffixes),
    )
    parser.add_argument("--paper", type=str.lower, choices=list(map(str, Paper)), help=_("default: by locale"))
    parser.add_argument("--blank", action="store_true", help=_("no gear, but the character's thresholds filled in"))
    parser.add_argument("--gear-only", action="store_true", help=_("leave out the character's page or sections"))


def _parse_assignment(text: str) -> tuple[str, str]:
    name, separator, value = text.partition("=")
    if not separator:
        raise argparse.ArgumentTypeError(_("{text} must be NAME=VALUE, such as strength=14", text=repr(text)))
    return name.strip().casefold(), value


def _parse_arguments(argv: list[str]) -> argparse.Namespace:
    if not argv or argv[0] not in (*COMMANDS, "-h", "--help"):
        return _create_window_parser().parse_args(argv)
    # A registry imports all of its formats, so only a help request reads it. argparse accepts prefixes of --help.
    is_help_request = any(argument.startswith(("-h", "--h")) for argument in argv)
    return _create_command_parser(_build_registry_help() if is_help_request else _RegistryHelp()).parse_args(argv)


def _print_messages(*messages: str) -> None:
    """Write one line for each message to stderr, without terminal control characters."""
    for message in messages:
        print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr)


def _run_window(arguments: argparse.Namespace) -> int:
    require_qt(needs_display=True)
    return launch_application(arguments.file)


def _run_new(arguments: argparse.Namespace) -> int:
    options = NewSheetOptions(
        arguments.rules, arguments.name, arguments.size, arguments.speed, arguments.assignments, arguments.source
    )
    _print_messages(*create_sheet_file(arguments.file, options, can_overwrite=arguments.force))
    return 0


def _run_show(arguments: argparse.Namespace) -> int:
    loaded = load_sheet(arguments.file)
    reports = build_reports(loaded.sheet)
    sys.stdout.write(format_json(reports) if arguments.json else format_text(reports))
    _print_messages(*format_events(loaded.repairs))
    return 0


def _run_export(arguments: argparse.Namespace) -> int:
    loaded_sheets = [load_sheet(path) for path in arguments.files]
    request = ExportRequest(
        [loaded.sheet for loaded in loaded_sheets],
        Paper(arguments.paper) if arguments.paper else None,
        PageContent.THRESHOLDS if arguments.blank else PageContent.FULL,
        SheetParts.GEAR_ONLY if arguments.gear_only else SheetParts.AUTOMATIC,
        page_renderer=QtPageRenderer(),
    )
    write_export(arguments.output, render_export(request, arguments.output))
    for loaded in loaded_sheets:
        _print_messages(*(f"{loaded.path.name}: {message}" for message in format_events(loaded.repairs)))
    return 0


def main(argv: list[str]) -> int:
    """Return the exit status. `argv` excludes the program name."""
    configure_logging()
    load_translations(RESOURCE_DIRECTORY / "locale")
    arguments = _parse_arguments(argv)
    try:
        return int(arguments.handler(arguments))
    except HaversackError as error:
        _print_messages(f"haversack: {format_error(error)}")
        return 1


def run() -> NoReturn:
    """The process entry point. It applies the process-wide settings that a caller of `main` must not get."""
    gc.disable()  # start-up creates no garbage; the window enables collection again
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        exit_status = main(sys.argv[1:])
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except BrokenPipeError:
        exit_status = 0
    except KeyboardInterrupt:
        exit_status = _INTERRUPTED_STATUS
    os._exit(exit_status)  # all files are already synced, and interpreter shutdown takes 10% of a run
