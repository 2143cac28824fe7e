"""The controls of a form, as plain data for the macros in parts.html."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from markupsafe import Markup

from oddslab.base.words import capitalised
from oddslab.commands.drinks.bout import STRENGTHS
from oddslab.commands.serve.pages import fill
from oddslab.commands.shared.variants import default_text
from oddslab.model.settings import Choice, Flag, Setting, Whole

TEXT, NUMBER, SWITCH, MENU = "text", "number", "switch", "menu"


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: str = TEXT
    default: str = ""
    """While it has this value, the page does not send it."""
    help: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    """A menu's labels, by value."""
    bounds: tuple[int, int] | None = None
    if_blank: str = ""
    """What an empty box stands for, where that is not the `default`."""


@dataclass(frozen=True)
class Group:
    title: str
    controls: Sequence[Control]
    folded: bool = False
    is_compact: bool = False
    help: str = ""


def label_of(name: str) -> str:
    return capitalised(name.replace("_", " "))


def control_of(setting: Setting, name: str, default: str | None = None) -> Control:
    if default is None:
        default = "" if setting.default is None else default_text(setting)
    label, about = label_of(setting.name), setting.help.rstrip(".")
    if setting.per_seat:
        help = f"{about}. One for all, or one a seat with commas"
        return Control(name, label, TEXT, default, help.lstrip(". "))
    if isinstance(setting, Flag) and default:
        return Control(name, label, SWITCH, default, about)
    if isinstance(setting, Choice):
        choices = ({} if default else {"": "unset"}) | {c: c for c in setting.choices}
        return Control(name, label, MENU, default, about, choices)
    if isinstance(setting, Whole):
        return Control(name, label, NUMBER, default, about, bounds=(setting.low, setting.high))
    return Control(name, label, TEXT, default, about)


def served(name: str) -> Control:
    drinks = {drink: drink.replace("-", " ") for drink in STRENGTHS}
    return Control(name, "What is served", MENU, "ale", choices=drinks)


def controls_html(groups: Sequence[Group], fields: Mapping[str, str]) -> Markup:
    """The page keeps the controls that it has while their shape stays, so typing is undisturbed."""
    shape = sha256(ascii(groups).encode()).hexdigest()[:16]
    shown = [group for group in groups if group.controls]
    return fill("controls.html", groups=shown, fields=fields, shape=shape)
