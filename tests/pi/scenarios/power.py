from tests.pi.worked_example import WorkedExample


def test_a_sealed_bid_outlasts_a_power_cut_and_a_gm_shuts_down(pi):
    fight = WorkedExample(pi)
    fight.play_until_one_bid_is_sealed()
    pi.cut_power()
    pi.power_on()
    fight.finish_first_exchange()

    pi.player(pi.words.gm).scan().shut_down()
    pi.wait_until_off()
    assert "Power down" in pi.console()
    assert [place for place, glass in pi.wires.pictures().items() if glass.getbbox()] == []
