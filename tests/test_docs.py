"""The examples in /help and in the manual run."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.chat import syntax
from bot.chat.reply import Status
from bot.commands import COMMANDS
from bot.config import Config
from bot.frontends.terminal.demo import fill
from docs.generate_commands import PAGE, render
from tests.commands.files.test_feeds import NFL, authority, host, site  # noqa: F401
from tests.conversation import expect, labels

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECT_PAGES = [ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]
FILES = {
    "import": "date,home,away,home_score,away_score\n2026-03-09,Otters,Lynx,7,1\n",
    "columns": "2026,2026-03-09,,Lynx,,1,Otters,,7\n",
    "compare": "rank,team\n1,Otters\n2,Herons\n",
    "bracket": "seed,team\n1,Otters\n2,Herons\n",
}
VERBS = "|".join({command.name.split()[0] for command in COMMANDS})
PLACEHOLDER = re.compile(r"\b(?:[A-Z]{3,}|[AB])\b(?<!OTT)|…|:$|: ")
STARTS = dict(re.findall(r"(?m)^\| \[(.+?)\]\S+ \| (`/.*)", PAGES[0].read_text("utf-8")))


@pytest.fixture
async def demo(chat):
    await fill(chat.services, chat.request)
    return chat


async def run(chat, line):
    call = syntax.parse(line, chat.dispatcher.commands)
    file = (
        FILES["columns" if "columns" in call.arguments else call.command]
        if "file" in call.arguments
        else None
    )
    reply = await chat.say(line, file)
    return expect(reply, Status.ASK if reply.status is Status.ASK and reply.buttons else Status.OK)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
async def test_the_examples_in_help_run(demo, command):
    text = (await demo.ok(f"/help {command.name}")).text()
    await demo.ok("/teams add Otters II")
    if command.name == "schedule swiss":  # In the demo's season, everyone has met.
        await demo.ok("/league season Next")
    for example in command.examples:
        assert example in text
        await run(demo, example)


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == render(), "run: python -m docs.generate_commands"


@pytest.mark.parametrize("page", [p for p in PAGES if p != PAGE], ids=lambda page: page.name)
async def test_the_commands_in_a_page_run(demo, page):
    """All but those with a placeholder, a bare name, or an address to fetch."""
    text = page.read_text(encoding="utf-8").replace("/rankbot ", "/")
    for match in re.finditer(rf"(?m)(?:`|^(?:> )?)(/(?:{VERBS}) [^`\n]+)", text):
        line = match[1]
        command = demo.dispatcher.commands.get(line[1:])
        if "chart:" in line:
            await demo.ok("/league set sport:basketball")
        if not (command or PLACEHOLDER.search(line) or line.startswith("/league follow")):
            await run(demo, line)


@pytest.mark.parametrize("user", STARTS)
async def test_each_start_in_the_readme_works_in_an_empty_workspace(chat, host, user):  # noqa: F811
    host.pages["games.csv"] = NFL
    newcomer = chat.where(workspace="terminal:new")
    lines = re.findall(r"`(/[^`]+)`", STARTS[user])
    assert len(STARTS) == 6
    assert 1 <= len(lines) <= 5
    for line in lines:
        reply = await run(newcomer, line)
        if reply.status is Status.ASK:
            assert labels(reply)[0] in ("Save", "Import", "Follow"), "only a preview may ask"
            expect(await newcomer.press(reply, labels(reply)[0]), Status.OK)
        elif wins := [label for label in labels(reply) if label.endswith(" won")]:
            expect(await newcomer.press(reply, wins[0]), Status.OK)


def test_the_layout_has_every_layer_in_its_order_and_every_package():
    layout = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("```")[1]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    (contract,) = [each for each in contracts if each.get("containers") == ["bot"]]
    rows = [row.strip().split("  ")[0] for row in layout.split("rating/")[0].splitlines()[2:]]
    layers = [" | ".join(re.findall(r"(\w+)(?:/|\.py)", row)) for row in rows]
    assert ["__main__", *layers] == contract["layers"]
    packages = [*ROOT.glob("rating/*/__init__.py"), *ROOT.glob("bot/*/*/__init__.py")]
    names = {each.parent.name for each in packages if each.parts[-3] != "commands"}
    assert {name for name in names if f"{name}/" not in layout} == set()


def test_the_manual_names_every_setting():
    words = {word for page in PAGES for word in re.findall(r"\w+", page.read_text("utf-8"))}
    fields = Config.model_fields.items()
    variables = {field.validation_alias or f"RANKBOT_{name.upper()}" for name, field in fields}
    assert variables - words == set()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, *PROJECT_PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"(?m)^python3 .*pytest$", (ROOT / "README.md").read_text("utf-8"))
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
