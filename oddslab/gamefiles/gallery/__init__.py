"""Game files that come with oddslab. Each one's id is its file's name."""

from importlib.resources import files


def gallery_ids() -> list[str]:
    names = (entry.name for entry in files(__name__).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def gallery_text(game_id: str) -> str:
    return (files(__name__) / f"{game_id}.toml").read_text("utf-8")
