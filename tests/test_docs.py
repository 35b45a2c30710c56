"""The manual's examples run, and print what they show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import befell
from befell.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A command runs on over indented lines. What follows it must be somewhere in its output.
EXAMPLE = re.compile(r"^\$ (.*(?:\n {4}.*)*)\n((?:(?!\$ ).*\n)*)", re.M)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def squeeze(text):
    return " ".join(text.split())


@pytest.fixture
def folder(demo_store, tmp_path, monkeypatch):
    shutil.copytree(demo_store, tmp_path / "befell-demo")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands(page, folder):
    for command, shown in EXAMPLE.findall("".join(blocks(page, "console"))):
        result = CliRunner().invoke(app, shlex.split(command.replace("\\\n", ""))[1:])
        assert result.exit_code == 0, (command, result.output, result.exception)
        for line in shown.replace("...", "\n").splitlines():
            assert squeeze(line) in squeeze(result.stdout), command


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python(page, folder, capsys):
    names = {"befell": befell}
    for block in blocks(page, "python"):
        exec(block, names)
        printed = squeeze(capsys.readouterr().out)
        if "print(" in block:
            assert all(squeeze(line) in printed for line in re.findall(r"^# (.*)", block, re.M))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_reference_has_every_command_and_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for command in app.registered_commands:
        assert f"`befell {command.callback.__name__}" in reference
        assert callable(getattr(befell, command.callback.__name__))
    assert all(f"`{name}" in reference for name in befell.__all__)
