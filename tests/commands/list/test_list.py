"""`list` names the games."""

from oddslab.gamefiles.gallery import gallery_ids
from tests.support import cli, csv_rows


def test_list_includes_the_gallery():
    rows = csv_rows(cli("list", "--format", "csv").stdout)
    assert [row["game"] for row in rows if row["source"] == "gallery"] == gallery_ids()
