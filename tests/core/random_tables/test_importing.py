"""Random tables that come from a spreadsheet or a note."""

import pytest

from core.exchange.markdown_folder.importing import import_pages
from core.model.markdown.blocks import text_of
from core.play.random_tables.reading import read_table
from core.play.random_tables.spreadsheets import pasted
from core.play.roster import roster

RANGED = [("Été, enfin", "1/3"), ("2d6 rats", "2/3")]
EVEN = [("Été, enfin", "1/2"), ("2d6 rats", "1/2")]


def rows_of(markdown):
    return [(text_of(row.spans), str(row.chance)) for row in read_table("", markdown).rows]


def imported(workspace, path, content):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    path.write_bytes(content)
    return import_pages(workspace, campaign, [path]), workspace.pages(campaign)


@pytest.mark.parametrize(
    ("name", "text", "encoding", "rows"),
    [
        ("a.csv", 'd6,What\n1-2,"Été, enfin"\n3-6,2d6 rats\n', "utf-8-sig", RANGED),
        ("a.csv", "d6,What\n1-2,Été, enfin\n3-6,2d6 rats\n", "utf-8", RANGED),
        (
            "a.CSV",
            "sep=;\r\nTitle;;\r\n;;\r\nd6;What;\r\n1–2;Été, enfin;\r\n3 à 6;2d6 rats;",
            "cp1252",
            RANGED,
        ),
        ("a.txt", "1-2\tÉté, enfin\r\n3-6\t2d6 rats\r\n", "utf-16", RANGED),
        ("a.txt", "1-2 Été, enfin\n3-6 2d6 rats\n", "utf-8", RANGED),
        ("a.csv", "What;d6\nÉté, enfin;1-2\n2d6 rats;3-6\n", "utf-8", RANGED),
        ("a.tsv", "Été, enfin\n\n2d6 rats\n", "utf-8", EVEN),
        ("a.txt", "- Été, enfin\n- 2d6 rats\n", "utf-8", EVEN),
        ("a.csv", "Été, enfin;;\n2d6 rats;;\n", "utf-8", EVEN),
        ("a.csv", '"Été, enfin"\n2d6 rats\n', "utf-8", EVEN),
        ("a.csv", "People\n\nName;Job\nAnn;cook\nBo;\n", "utf-8", [("Ann · cook", "1/2"), ("Bo", "1/2")]),
        ("a.csv", "RÉSULTATS\nÉté, enfin\n2d6 rats\n", "utf-8", EVEN),
        ("a.txt", "Ce soir :\nÉté, enfin\n2d6 rats\n", "utf-8", EVEN),
        ("a.txt", "A\n\nÉté, enfin\n2d6 rats\n", "utf-8", EVEN),
        ("a.txt", "d6\n1-2 Été, enfin\n3-6 2d6 rats\n", "utf-8", RANGED),
        ("a.csv", "Export of 3 May\n\nNom\nÉté, enfin\n2d6 rats\n", "utf-8", EVEN),
        ("a.txt", "d4\nd6\nd8\n", "utf-8", [("d4", "1/3"), ("d6", "1/3"), ("d8", "1/3")]),
        ("a.md", "---\nkind: table\ntags: [x]\n---\n- Été, enfin\n- 2d6 rats\n", "utf-8", EVEN),
    ],
)
def test_a_file_becomes_a_secret_table(workspace, tmp_path, name, text, encoding, rows):
    done, (page,) = imported(workspace, tmp_path / name, text.encode(encoding))
    assert (page.name, page.category, page.text, done.refused) == ("a", "table", "", ())
    assert rows_of(page.gm_text) == rows


@pytest.mark.parametrize(
    ("content", "why"),
    [(b";;\n", "it holds no row"), (b"row\n" * 30_000, "100000 characters at most")],
    ids="ab",
)
def test_a_file_that_makes_no_table_is_refused(workspace, tmp_path, content, why):
    done, pages = imported(workspace, tmp_path / "a.csv", content)
    assert not pages and why in str(done.refused[0][1]).replace(",", "")


def test_pasted_cells_make_a_table_and_other_text_stays():
    assert rows_of(pasted('d6\tWhat\n1-2\t"Été,\nenfin"\n3-6\t2d6 rats\n')) == RANGED
    for text in ("\tIndented\n\tlines", "•\tOne\n•\tTwo", "1.\tOne\n2.\tTwo", "a\tb", "Plain\nlines"):
        assert pasted(text) == text


@pytest.mark.parametrize("heading", ["Résultat", "d2", "Météo :", "rencontre"])
def test_a_column_pasted_in_a_table_keeps_its_heading_out_of_the_draw(heading):
    text = f"{heading}\nÉté, enfin\n2d6 rats\n"
    assert rows_of(pasted(text, "Rencontres")) == EVEN and heading in pasted(text, "Rencontres")
    assert pasted(text) == text
    assert pasted("Pile\nFace\nTranche", "Pile ou face") == "Pile\nFace\nTranche"
