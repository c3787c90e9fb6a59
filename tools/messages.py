"""`make messages`: finds every message in the source, and brings the `.po` catalogues up to date with Babel.

There is one catalogue for the shared code and one for each game, so that a game can be deleted whole.
"""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import click
from babel.messages import Catalog, pofile

from companion.cli import cli
from companion.cli.help import help_message, helped_parts
from companion.games import GAMES, folder_of
from companion.i18n import LANGUAGES, LOCALE
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from web.strings import script_messages

ROOT = Path(__file__).parents[1]
ON_A_KEY = (
    f"On a key of the panel, which has {KEY_ROOM} pixels: about five letters, or two Chinese characters."
)
ON_THE_PANEL = "On the panel, whose rows hold 21 letters or 10 Chinese characters."
IN_HELP = "In the help of a command."
_TRANSLATORS = re.compile(r"# Translators: (.*)")


@dataclass(frozen=True)
class Found:
    path: Path
    id: str | tuple[str, str]
    context: str | None = None
    comments: tuple[str, ...] = ()

    @property
    def game(self) -> str | None:
        parts = self.path.relative_to(ROOT).parts
        return next((game for game in GAMES if parts[1:3] == ("games", folder_of(game))), None)


def found_messages() -> Iterator[Found]:
    for package in ("companion", "web"):
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from _in_python(path)
    yield from (Found(path, message) for path, message in script_messages())
    yield from _in_help(cli)


def _in_python(path: Path) -> Iterator[Found]:
    """By the syntax tree, which also shows calls in f-strings, and which messages label a key."""
    source = path.read_text(encoding="utf-8")
    lines, calls = (
        source.splitlines(),
        [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)],
    )
    labels = {call.args[0] for call in calls if _name(call) == "Key" and call.args}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [
            part.value for part in call.args if isinstance(part, ast.Constant) and isinstance(part.value, str)
        ]
        message: str | tuple[str, str]
        match _name(call), texts:
            case "_" | "N_", [message]:
                context = None
            case "pgettext", [context, message]:
                pass
            case "ngettext", [one, many]:
                context, message = None, (one, many)
            case _:
                continue
        comments = _TRANSLATORS.findall(lines[call.lineno - 2])
        if call in labels and not comments and font.width(texts[-1]) <= KEY_ROOM:
            comments.append(ON_A_KEY)
        elif "panel" in path.parts:
            comments.append(ON_THE_PANEL)
        yield Found(path, message, context, tuple(comments))


def _name(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def _in_help(command: click.Command) -> Iterator[Found]:
    assert command.callback is not None
    path = ROOT / f"{command.callback.__module__.replace('.', '/')}.py"
    path = path if path.exists() else path.with_suffix("") / "__init__.py"
    yield from (Found(path, help_message(part), comments=(IN_HELP,)) for part in helped_parts(command))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in filter(
            None, (command.get_command(context, name) for name in command.list_commands(context))
        ):
            yield from _in_help(inner)


def templates() -> dict[Path, Catalog]:
    """By the `locale` folder that each belongs in. A message that shared code has too is in the shared one alone."""
    found = list(found_messages())
    shared = {(one.id, one.context) for one in found if one.game is None}
    folders = {game: ROOT / "companion" / "games" / folder_of(game) / "locale" for game in GAMES}
    made = {folder: Catalog() for folder in (LOCALE, *folders.values())}
    for one in found:
        folder = LOCALE if one.game is None or (one.id, one.context) in shared else folders[one.game]
        place = (one.path.relative_to(ROOT).as_posix(), 0)
        made[folder].add(one.id, locations=[place], auto_comments=one.comments, context=one.context)
    return made


def read_catalogue(folder: Path, language: str) -> Catalog:
    path = folder / f"{language}.po"
    if not path.exists():
        return Catalog(language, project="Table Companion", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def main() -> None:
    wanted = templates()
    for language in sorted(set(LANGUAGES) - {"en"}):
        catalogues = {folder: read_catalogue(folder, language) for folder in wanted}
        # A message keeps its translation when it moves between a game's catalogue and the shared one.
        known = {
            (old.id, old.context): old.string for each in catalogues.values() for old in each if old.string
        }
        for folder, catalogue in catalogues.items():
            catalogue.update(deepcopy(wanted[folder]), no_fuzzy_matching=True, update_creation_date=False)
            for message in catalogue:
                message.string = message.string or known.get((message.id, message.context), "")
            path = folder / f"{language}.po"
            folder.mkdir(exist_ok=True)
            with path.open("wb") as file:
                pofile.write_po(file, catalogue, width=200, ignore_obsolete=True, include_lineno=False)
            missing = sum(not message.string for message in catalogue if message.id)
            print(f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
