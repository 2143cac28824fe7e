"""Explore, in a real browser."""

import json
import re
import threading
from pathlib import Path
from urllib.parse import quote, urlsplit

from playwright.sync_api import expect

import oddslab
from oddslab.base.progress import Cancelled
from oddslab.commands.serve import workbench
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.server import serving
from tests.browsing import PHONE, settled
from tests.support import cli, csv_rows

QUICK = "run.rounds=1000&night.rounds=100&drinks.rounds=100"
HOSTILE = "<img src=x onerror=alert(1)> =cmd() {{ 7 * 7 }}"


def seven_paying(odds, name="Seven", bet="seven"):
    line = f'{{ when = "total == 7", pays = "{odds} to 1" }}'
    return f'name = "{name}"\nabout = "{name}"\nroll = "2d6"\n[bets]\n"{bet}" = [{line}]\n'


def explore(page, query="", plots=False):
    """Plots are dear to draw, so only a test of them has any."""
    if not plots:
        page.route("**/plots/*", lambda route: route.abort())
    page.goto(f"/?{QUICK}&{query}")
    settled(page)


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_text("utf-8")


def test_every_answer_follows_a_change_and_a_reload_keeps_it(page):
    explore(page, "game=pig&set.goal=20")
    page.get_by_label("Goal").fill("25")
    page.get_by_label("Whose dice").select_option("2")
    page.locator("[name='loaded.d6.1']").fill("2")
    for _ in range(2):
        settled(page)
        options = {"goal": 25, "loaded": "2=2,1,1,1,1,1", "seed": 1}
        for panel, answer in {
            "odds": oddslab.run("pig", rounds=1000, **options),
            "evening": oddslab.night("pig", rounds=100, **options),
            "crib": oddslab.solve("pig", **options),
        }.items():
            lead = page.locator(f"#{panel} .lead").first.inner_text()
            assert lead in " ".join(repr(answer).split())
        expect(page.locator("#drinks-part")).to_be_hidden()
        page.wait_for_url("**loaded.d6.1=2*")
        page.reload()


def test_another_game_brings_its_own_controls(page):
    explore(page, "game=pig&set.goal=20&set.players=3&strategy.3=keep-pace")
    page.get_by_label("Players", exact=True).fill("2")
    settled(page)
    expect(page.get_by_label("Seat 3")).to_have_count(0)
    expect(page.locator("#odds code")).not_to_contain_text("keep-pace")
    page.get_by_label("Game", exact=True).select_option("sixes")
    settled(page)
    expect(page.locator("h1")).to_have_text("Sixes")
    expect(page.locator("#drinks code")).to_have_text("oddslab drinks sixes --seed 1")
    expect(page.locator("#evening-part")).to_be_hidden()


def test_a_mistake_gets_one_message_and_no_figure(page):
    explore(page)
    page.get_by_label("Seven", exact=True).fill("lots")
    settled(page)
    expect(page.locator(".problem")).to_have_count(1)
    expect(page.locator(".problem")).to_contain_text("'lots'")
    expect(page.locator(".lead:visible")).to_have_count(0)
    expect(page.get_by_label("Seven", exact=True)).to_be_focused()
    page.get_by_role("button", name="Back to the usual").click()
    expect(page.locator("#odds .lead").first).to_contain_text("16.67%")
    expect(page.get_by_label("Seven", exact=True)).to_have_value("4")


def test_long_work_shows_exact_figures_and_progress_and_a_change_cancels_it(page, monkeypatch):
    ended, carry_out = threading.Event(), workbench.Workbench.carry_out

    async def noting(self, work, progress):
        try:
            return await carry_out(self, work, progress)
        except Cancelled:
            if progress.panel == "odds":
                ended.set()
            raise

    explore(page)
    monkeypatch.setattr(workbench.Workbench, "carry_out", noting)
    page.get_by_label("Rounds", exact=True).fill("1e15")
    expect(page.locator("#odds code")).to_contain_text("1e15")
    expect(page.locator("#odds .lead").first).to_contain_text("16.67%")
    expect(page.locator("#odds progress[value]")).to_be_visible()
    page.get_by_label("Plays", exact=True).first.fill("7")
    expect(page.locator("#evening .lead").first).to_contain_text("7 plays")
    assert not ended.is_set()
    page.get_by_label("Rounds", exact=True).fill("none")
    expect(page.locator("#odds .problem")).to_be_visible()
    assert ended.wait(60)


def test_a_late_reply_is_never_shown(page):
    held = []

    def hold_back(tab):
        server = tab.connect_to_server()
        server.on_message(
            lambda reply: held.append((tab, reply)) if "seven=9" in reply else tab.send(reply)
        )

    page.route_web_socket("**/tab", hold_back)
    explore(page)
    page.get_by_label("Seven", exact=True).fill("9")
    while not any(json.loads(reply)["panel"] == "odds" for _, reply in held):
        page.wait_for_timeout(20)
    expect(page.locator("#odds")).to_have_class(re.compile(r"\bstale\b"))
    page.get_by_label("Seven", exact=True).fill("5")
    settled(page)
    for tab, reply in held:
        tab.send(reply)
    page.get_by_role("button", name="Play a round").click()
    settled(page)
    expect(page.locator("#odds code")).to_contain_text("seven=5")


def test_two_tabs_follow_their_own_controls_and_the_file(page, bench):
    (file := bench.folder / "watched.toml").write_text(seven_paying(4))
    other = page.context.new_page()
    explore(page, "game=watched.toml")
    explore(other, "game=watched.toml&loaded.who=table&loaded.d6.1=0")
    expect(page.locator("#odds .lead").first).to_contain_text("16.67%")
    expect(other.locator("#odds")).to_contain_text("20.00%")
    file.write_text(seven_paying(3))
    expect(page.locator("#odds .lead").first).to_contain_text("33.33%")
    expect(other.locator("#odds")).to_contain_text("36.00%")
    file.unlink()
    expect(page.locator("#odds .problem")).to_contain_text("no file watched.toml")
    expect(page.locator(".lead:visible")).to_have_count(0)


def test_plots_arrive_and_every_table_downloads(page):
    explore(page, plots=True)
    for plot in page.locator("img").all():
        expect(plot).to_have_js_property("naturalWidth", 900)
    assert page.locator("img").count() == 2
    assert page.locator("table").count() == page.locator(".with-csv > a").count()
    table = downloaded(page, page.locator("#odds .with-csv > a").first)
    assert [row["Exact"] for row in csv_rows(table)] == ["16.67% (1/6)"] * 3
    link = page.get_by_role("link", name="under-over.csv")
    repeated = cli(*page.locator("#odds code").inner_text().split()[1:], "--format", "csv")
    assert downloaded(page, link) == repeated.stdout
    outdated = link.get_attribute("href")
    page.get_by_label("Seven", exact=True).fill("5")
    settled(page)
    assert page.request.get(outdated).status == 410


def test_a_round_is_told_a_line_at_a_time(page):
    explore(page, "game=pig&set.goal=20")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.get_by_role("button", name="Play a round").click()
    expect(page.locator("#round li:visible")).to_have_count(1)
    page.clock.run_for(700)
    expect(page.locator("#round table")).to_be_hidden()
    assert page.locator("#round li:visible").count() > 1
    page.get_by_role("button", name="Skip to the end").click()
    told = cli(*page.locator("#round code").inner_text().split()[1:], "--format", "csv").stdout
    lines = [row["text"] for row in csv_rows(told)]
    assert page.locator("#round li:visible").all_text_contents() == lines


def test_users_text_stays_text_and_fits_a_phone(page, bench):
    name = "<b>odd #1 & co.toml"
    (bench.folder / name).write_text(seven_paying(4, HOSTILE, HOSTILE))
    page.set_viewport_size(PHONE)
    explore(page, f"game={quote(name)}&play.seed=1")
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator("#odds td").first).to_have_text(HOSTILE)
    assert page.locator("b, img:not(.plot)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_keyboard_alone_is_enough(page):
    explore(page, "game=pig&set.goal=20")
    unnamed = "(all) => all.filter((one) => one.type != 'hidden' && !one.labels.length).length"
    assert page.eval_on_selector_all("input, select", unnamed) == 0
    for _ in range(40):
        if page.evaluate("document.activeElement.name") != "loaded.who":
            page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator("[name='loaded.d6.1']")).to_be_visible()
    expect(page.get_by_label("Whose dice")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("12")
    page.keyboard.press("Enter")
    expect(page.locator("#odds code")).to_contain_text("table=12,1,1,1,1,1")
    expect(page.locator("[name='loaded.d6.1']")).to_be_focused()


def test_a_stopped_server_is_said_so_and_the_page_carries_on_after_a_restart(page, tmp_path):
    with serving(Folder(tmp_path), 0) as address:
        page.goto(f"{address}?{QUICK}")
        settled(page)
    expect(page.get_by_text("The workbench has stopped")).to_be_visible()
    page.get_by_label("Seven", exact=True).fill("5")
    expect(page.locator(".live:not(.stale)")).to_have_count(0)
    with serving(Folder(tmp_path), urlsplit(address).port):
        expect(page.locator("#odds code")).to_contain_text("seven=5")
        expect(page.get_by_text("The workbench has stopped")).to_be_hidden()


def test_a_link_from_another_site_starts_nothing(page, bench, tmp_path):
    with serving(Folder(tmp_path), 0) as elsewhere:
        page.goto(f"{elsewhere}nothing")
        page.evaluate("(address) => location.assign(address)", bench.address)
        expect(page.locator("body")).to_contain_text("no requests from other sites")


def test_the_card_is_for_the_settings_and_prints_on_one_page(page):
    explore(page)
    page.get_by_label("Seven", exact=True).fill("9/2")
    settled(page)
    page.get_by_role("link", name="Print the card").click()
    expect(page.locator(".card")).to_contain_text("9 to 2")
    expect(page.locator(".sheet")).to_have_css("border-top-style", "double")
    expect(page.get_by_role("button", name="Print this card")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
