"""From a GM's spreadsheet at home to a fight at the venue, by way of paper."""

from contextlib import closing

from tests.support.preparing import save_xlsx, standoff
from tests.support.printed import page_texts, scanned
from tests.support.table import Table

HEADER = ["PLAYER", "Character", "Badge #", "chips", "Skills", "Items", "Costume notes"]
ANNIE = ["Kim", " Annie ", "", 5, "brawling;\nDodge", "six gun", "Red scarf,\nno hat"]
# Badge 1 declares before whichever number Annie is dealt.
JEBEDIAH = ["Lee", "Jebediah", 1.0, "6", "Firearms", "Six-gun"]
OLGA = ["Sam", "Ольга", "", None, "Dodge"]


def spreadsheet(path, *rows):
    return save_xlsx(
        path, Budget=[["Hall", 200]], Cast=[["Dry Gulch, final"], [], HEADER, [], *rows]
    )


def run(*words):
    ran = standoff(*words)
    assert ran.status == 0, ran.err


def carry(home, station):
    run("pack", home, "-o", home.parent / "event.pack")
    run("load", home.parent / "event.pack", station)


def test_badges_printed_from_a_messy_spreadsheet_fight_at_the_station(tmp_path):
    home, station, pdf = tmp_path / "home", tmp_path / "station", tmp_path / "print.pdf"
    run("init", home, "--roster", spreadsheet(tmp_path / "cast.xlsx", ANNIE, JEBEDIAH, [], OLGA))
    run("badges", home, "-o", pdf)
    annies_badge, jebediahs_badge, olgas_badge, gm_badge, _ = scanned(pdf)
    carry(home, station)

    with closing(Table(station)) as table:
        annie, jebediah = table.player("Annie"), table.player("Jebediah")
        table.scan_text(annies_badge)
        annie.choose("Start a fight")
        table.scan_text(jebediahs_badge)
        jebediah.choose("Join")
        annie.choose("Ready")
        jebediah.choose("Do nothing")
        annie.choose("Strike", "Jebediah")
        annie.bid(2)
        jebediah.bid(0)
        table.read_results()
        assert table.character("Jebediah").wounds == 1
        table.scan_text(gm_badge)
        assert table.player("GM").seat

    # In mid-event the GM re-sorts the cast, mends a name, and replaces a lost badge.
    spreadsheet(home / "roster.xlsx", ["Sam", "Ольга Петрова", *OLGA[2:]], JEBEDIAH, ANNIE)
    run("badges", home, "-o", pdf, "--only", "Annie", "--revoke")
    (annies_new_badge,) = scanned(pdf)
    carry(home, station)

    with closing(Table(station)) as table:
        assert table.character("Jebediah").wounds == 1
        table.scan_text(olgas_badge)
        assert table.player("Ольга Петрова").seat
        table.scan_text(annies_badge)
        assert table.showed("Badge was replaced")
        table.wait(10)
        table.forget()
        table.scan_text(annies_new_badge)
        assert not table.showed("Badge was replaced")
        assert table.player("Annie").seat
        run("sheets", station, "-o", pdf, "--part", "list")
    assert "■□□□ 1/4" in page_texts(pdf)[0]
