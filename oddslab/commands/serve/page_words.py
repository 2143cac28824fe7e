"""Advice that names a command or an option, reworded to name what the page has in its place."""

import re
from dataclasses import replace

from oddslab.render.view import Block, Bullets, Table, Text, Tone

_ADVICE = {
    "'oddslab balance' finds": "Balance finds",
    "use 'oddslab run' to see": "use Explore to see",
    "'oddslab run' simulates": "Explore simulates",
    "'oddslab run' gives its edge": "The odds give its edge",
    "Compare them with 'oddslab run'": "Compare them in the odds",
    "Play it with 'oddslab party'": "Open it under The party's night",
    "'oddslab rules' lists": "Explore lists",
    "Try without --whole": "Try without “Whole numbers”",
    "use: --strategy ": "choose the strategy ",
    "name it with --strategy": "choose it under Strategy",
    "A run with the method 'exact' will": "Under Simulation, the method “exact” will",
    "Add con, as in": "Fill in Constitution, as in",
    "con takes modifiers": "Constitution takes modifiers",
    "con has ": "Constitution has ",
    'a purse, as in { purse = "50gp" }': "a purse, such as 50gp",
    "give con as ": "give them as ",
    "Second case: ": "Now: ",
}
_ANY_ADVICE = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, _ADVICE))})")
_HEADERS = {"--strategy": "Strategy", "First": "Before", "Second": "Now"}
_SETTINGS = re.compile(r"(?<=Settings:)(?: \w+=\S+)+")
_SWITCHES = {"true": "yes", "false": "no"}


def in_page_words(text: str) -> str:
    text = _ANY_ADVICE.sub(lambda found: _ADVICE[found[0]], text)
    return re.sub(r"'oddslab solve .*?' searches", "“How to play it” searches", text)


def for_the_page(block: Block) -> Block:
    if isinstance(block, Table) and ("--strategy" in block.headers or _compares(block)):
        return replace(block, headers=[_HEADERS.get(header, header) for header in block.headers])
    if isinstance(block, Bullets):
        return replace(block, items=[_SETTINGS.sub(_settings, item) for item in block.items])
    if not isinstance(block, Text):
        return block
    text = in_page_words(block.text)
    if block.tone is Tone.SMALL:
        text = _SETTINGS.sub(_settings, text)
        text = re.sub(r"^(First|Second)(?=: )", lambda case: _HEADERS[case[0]], text)
    return block if text == block.text else replace(block, text=type(block.text)(text))


def _compares(table: Table) -> bool:
    """Balance's comparison is always of the game before with the game now."""
    return "Exact change" in table.headers


def _settings(found: re.Match[str]) -> str:
    text = re.sub(r"=(true|false)\b", lambda switch: f"={_SWITCHES[switch[1]]}", found[0])
    pairs = (pair.split("=", 1) for pair in text.split())
    return ";".join(f" {name.replace('_', ' ')} {value}" for name, value in pairs)
