"""A game is two folders: adding them is all that it takes, and deleting them harms no other game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.games import GAMES, folder_of
from tests.support import CODE, serve_command

ROOT = Path(__file__).parents[2]
THIRD = Path(__file__).with_name("third_game")


def product(folder, without):
    """A copy that lacks some games and has the third. Returns how to run a program in it."""
    skipped = shutil.ignore_patterns("third_game", *map(folder_of, without))
    for package in ("companion", "web", "tests"):
        shutil.copytree(ROOT / package, folder / package, ignore=skipped)
    shutil.copytree(THIRD, folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "vision").symlink_to(ROOT / "vision")
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder)}, "text": True}


@pytest.mark.parametrize("deleted", GAMES)
def test_the_other_games_pass_the_shared_suite_without_one(tmp_path, deleted):
    chosen = "served or pig" if deleted == GAMES[0] else "served"
    command = [sys.executable, "-m", "pytest", "-q", "tests/games/test_every_game.py", "-k", chosen]
    done = subprocess.run(command, capture_output=True, check=False, **product(tmp_path, [deleted]))
    assert done.returncode == 0, done.stdout


def test_the_third_game_alone_plays_on_a_phone_and_the_panel(tmp_path, browser):
    command = serve_command("data", panel="virtual")
    with subprocess.Popen(command, stdout=subprocess.PIPE, **product(tmp_path, GAMES)) as serve:
        try:
            url = serve.stdout.readline().split()[-1]
            with browser.new_context() as phone:
                page = phone.new_page()
                page.goto(f"{url}?code={CODE}")
                page.request.post(f"{url}api/games", data={"game": "pig", "players": ["An", "Bo"]})
                page.get_by_role("button", name="Bank").click()
                expect(page.get_by_role("status")).to_have_text("An banks")
                page.request.post(f"{url}api/panel/1")
                expect(page.get_by_role("status")).to_contain_text("Bo rolls")
        finally:
            serve.terminate()
