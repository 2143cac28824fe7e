"""The settings that every page's templates share."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from oddslab.version import VERSION


def templates_of(package: str, **options: Any) -> Environment:
    """Those in the package's folder `templates`. They escape every value, so text stays text."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    templates.globals["version"] = VERSION
    return templates
