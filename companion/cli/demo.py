"""`companion demo`."""

import itertools
import logging
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from companion.cli.common import data_option, echo_json, json_option
from companion.cli.running import run_table
from companion.games import GAMES, game_module, has_part
from companion.i18n import _, language, speaking
from companion.settings import Settings
from companion.simulator.rig import Result, Rig, Script
from companion.simulator.stage import Stage

log = logging.getLogger(__name__)

_SIMULATED = [game for game in GAMES if has_part(game, "simulator")]
_BETWEEN_GAMES = 30.0
_LAST_MOVE = 10.0


@click.command()
@click.option(
    "--game",
    type=click.Choice(_SIMULATED),
    default="chimera" if "chimera" in _SIMULATED else next(iter(_SIMULATED), GAMES[0]),
    show_default=True,
)
@click.option("--seed", metavar="N", type=click.IntRange(0), default=1, show_default=True)
@click.option(
    "--target", metavar="N", type=click.IntRange(1, 10_000), help="Chimera's winning score. Default: 400."
)
@click.option("--taught", is_flag=True, help="Teach a picture deck first, and play Chimera with it.")
@click.option("--careless", is_flag=True, help="Chimera's players have untidy habits.")
@click.option("--host", metavar="H", default=Settings.host, help="The address to listen on. Default: all.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=Settings.port, show_default=True)
@json_option
@data_option
def demo(
    game: str,
    seed: int,
    target: int | None,
    taught: bool,
    careless: bool,
    host: str,
    port: int,
    as_json: bool,
    data: Path,
) -> None:
    """Watch simulated players under a simulated camera.

    With --json there is no server and no waiting: one whole game, then one line of counts.
    Unless --data is given, the games are kept in a temporary folder.
    """
    play = game_module(game, "simulator").play
    script = Script(seed, target, taught, careless)
    with ExitStack() as stack:
        if click.get_current_context().get_parameter_source("data") is not ParameterSource.COMMANDLINE:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        settings = Settings(host=host, port=port, camera="none", language=language())
        stopped = threading.Event()
        rig = Rig(data, settings, Stage(seed) if as_json else Stage(seed, partial(_sleep, stopped)))
        if as_json:
            with closing(rig), speaking("en"):
                echo_json({"game": game} | asdict(play(rig, script)) | {"presses": rig.presses})
        else:
            players = threading.Thread(target=_play_on, args=(play, rig, script), name="players", daemon=True)
            players.start()
            stack.callback(players.join, _LAST_MOVE)  # a thread that is inside OpenCV at exit aborts Python
            stack.callback(stopped.set)
            run_table(rig.station, rig.panel, _("Simulated players are at the table. Ctrl-C stops them."))


def _sleep(stopped: threading.Event, seconds: float) -> None:
    if stopped.wait(seconds):
        raise SystemExit  # which ends only the players' thread


def _play_on(play: Callable[[Rig, Script], Result], rig: Rig, script: Script) -> None:
    for seed in itertools.count(script.seed):
        try:
            play(rig, replace(script, seed=seed))
        except Exception:  # a visitor may undo any move, or put another game on the table
            log.debug("The simulated players stopped", exc_info=True)
            log.warning(_("Someone changed the simulated game, so its players will start another."))
        rig.wait(_BETWEEN_GAMES)
