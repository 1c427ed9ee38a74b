"""The pictures of the players' guide to duelling: Wyatt calls Ringo out."""

from tests.gallery.screens import album


def draw():
    with album("duelling") as (table, snap):

        def snap_story(caption, player, words):
            while words not in player.text:
                assert table.is_reading(player.seat), f"{words!r} never came: {player.text}"
                table.wait(0.5)
            snap(caption, player)

        wyatt, ringo = table.scan("Wyatt"), table.scan("Ringo").skip_notes()
        table.load_dice("+00 +-0+- 0+0 ++0 0-0+ -0+0+")
        wyatt.choose("Challenge", "Call them out")
        snap("1. Accept or refuse", ringo.ready())
        ringo.choose("Accept")
        wyatt.choose("No stare")
        snap("2. Back up your Look", wyatt.ready())
        wyatt.choose("Add Intimidate")
        ringo.choose("Resist")
        wyatt.choose("Roll", "Keep", "Roll")
        snap_story("3. Lit dice are the ones kept", ringo, "Resist 2")
        wyatt.choose("Keep")
        ringo.choose("Roll", "Keep")
        snap("4. Spend before a roll...", ringo.ready())
        wyatt.choose("Roll")
        ringo.choose("Roll")
        snap("5. ...or after it", ringo.ready())
        wyatt.choose("Keep")
        ringo.choose("Quick Draw", "Level 5")
        ringo.choose("Shoot fast")
        snap("6. Speed or aim", wyatt.ready())
        wyatt.choose("Take care")
        ringo.choose("Roll", "Keep")
        snap_story("7. The shot", wyatt, "A hit!")
        table.load_dice("000 +0-0+0 --0")
        wyatt.choose("Roll")
        snap_story("8. The harm", wyatt, "harm.")
        wyatt.choose("Roll", "Keep")
        ringo.choose("Roll", "Keep")
        snap_story("9. The last one standing", wyatt, "wins")
