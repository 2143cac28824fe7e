"""A game's page as a GM meets it: its order, its words, and its plots and focus in a browser."""

import re
from io import BytesIO

import pytest
from matplotlib.text import Text
from PIL import Image

import oddslab
from oddslab.commands.report import writing
from oddslab.games.registry import built_in_games
from oddslab.render.style import as_png

PHONE, LAPTOP = {"width": 375, "height": 667}, {"width": 1280, "height": 800}
LEAST_PIXELS = 11
CODE = "|".join(
    rf"\b{strategy.name}:\S" if strategy.level else strategy.name
    for game in built_in_games()
    for strategy in game.strategies
    if strategy.level or "-" in strategy.name
)


def report_and_lettering(place, games):
    """By each picture's bytes: every text that was drawn on it, with its size and box in dots."""
    lettering, texts, draw = {}, [], Text.draw

    def note_text(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            size = renderer.points_to_pixels(text.get_fontsize())
            texts.append((text.get_text(), size, Text.get_window_extent(text, renderer)))

    def note_picture(chart, **how):
        texts.clear()
        picture = as_png(chart, **how)
        lettering[picture] = texts.copy()
        return picture

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", note_text)
        patch.setattr(writing, "as_png", note_picture)
        oddslab.report(games, out=place, rounds=4000, threads=1)
    return place, lettering


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(["under-over", "thief"], id="each kind of plot"),
        pytest.param(list(built_in_games()), id="every game", marks=pytest.mark.slow),
    ],
)
def drawn(request, tmp_path_factory):
    return report_and_lettering(tmp_path_factory.mktemp("drawn"), request.param)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_every_label_of_every_plot_can_be_read(drawn, page, screen):
    place, lettering = drawn
    page.set_viewport_size(screen)
    shown = set()
    for path in place.rglob("index.html"):
        page.goto(path.as_uri())
        sizes = "[...document.images].map(i => [i.getAttribute('src'), i.width / i.naturalWidth])"
        for name, scale in page.evaluate(sizes):
            shown.add(picture := path.parent / name)
            smallest = min(size for _, size, _ in lettering[picture.read_bytes()])
            assert smallest * scale >= LEAST_PIXELS, picture
    assert shown == set(place.rglob("*.png")) and place / "lengths.png" in shown


def test_no_label_is_cut_off_or_lies_on_another(drawn):
    faults = []
    for picture, texts in drawn[1].items():
        assert texts
        width, height = Image.open(BytesIO(picture)).size
        for place, (words, _, box) in enumerate(texts):
            if min(box.x0, box.y0, width - box.x1, height - box.y1) < -1:
                faults.append(words)
            faults += [
                (words, w) for w, _, other in texts[:place] if box.padded(-2).overlaps(other)
            ]
    assert faults == []


def test_no_page_or_plot_gives_a_strategy_by_its_code(drawn, page):
    place, lettering = drawn
    said = [words for texts in lettering.values() for words, _, _ in texts]
    for path in place.rglob("*.html"):
        page.goto(path.as_uri())
        # This leaves out what is folded away, which lists what the commands take.
        said.append(page.inner_text("body"))
    assert re.findall(f".*(?:{CODE}).*", "\n".join(said)) == []
    assert any("standing on 51 and holding 1s and 2s, keeps 78%" in words for words in said)


def test_rules_and_payouts_come_before_any_statistic(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    parts = "#rules", "#payouts", ".findings", "#odds", "#evening"
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    headings = re.findall("^## (.*)", (site / "games/under-over/index.md").read_text("utf-8"), re.M)
    assert headings[:4] == ["Rules", "Payouts", "In short", "The odds"]


def contrast(one, other):
    """As the Web Content Accessibility Guidelines define it."""

    def light(colour):
        shares = [part / 255 for part in colour]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    return max(light(one) / light(other), light(other) / light(one))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["index.html", "games/pig/index.html"])
def test_the_focus_ring_shows_on_the_top_bar_and_on_what_overlaps_it(site, page, name, scheme):
    def screen():
        return Image.open(BytesIO(page.screenshot())).convert("RGB")

    page.emulate_media(color_scheme=scheme)
    page.goto((site / name).as_uri())
    plain = screen()
    for _ in range(page.locator(".bar a").count() + 1):
        page.keyboard.press("Tab")
        box, focused = page.locator(":focus").bounding_box(), screen()
        middle, top = int(box["x"] + box["width"] / 2), int(box["y"])
        crossing = [(middle, y) for y in range(max(top - 6, 0), top + 6)]
        ring = [at for at in crossing if contrast(plain.getpixel(at), focused.getpixel(at)) >= 3]
        assert len(ring) >= 2, page.locator(":focus").inner_text()
