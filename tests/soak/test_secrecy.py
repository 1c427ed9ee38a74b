"""The witness tells an alert that a seal caused from a countdown that ticked at that moment."""

import logging

import pytest

from tests.soak.secrecy import SecretWitness
from tests.soak.tally import Tally


@pytest.fixture
def seal_beside_a_count(new_manor, monkeypatch):
    """Ada seals a throw, in which a second passes, while Cy and Di have a count in their menus."""
    table, tally = new_manor("Hands", "Throttle", phones=True), Tally()
    ada, bo, cy, di = map(table.scan, ("Ada", "Bo", "Cy", "Di"))
    ada.choose("Hands", "Bo")
    cy.choose("Throttle", "Di")
    cy.ready().press("*"), di.ready().press("*"), ada.ready(), bo.ready()
    witness = SecretWitness(table, tally)
    table.daemon.each_step.append(witness.look)
    table.settle()
    play = table.station.game.play

    def seal(and_also):
        def slowly(*move):
            table.clock.advance(1)
            and_also(table)
            return play(*move)

        monkeypatch.setattr(table.station.game, "play", slowly)
        ada.choose("Rock")
        assert "Goes on in" in cy.text and "Goes on in" in di.text
        assert "1 sealed choices tested" in tally.as_text()
        return [why for _, why in tally.failures]

    yield seal
    logging.getLogger().removeHandler(witness)


def test_a_countdown_may_tick_as_a_choice_is_sealed(seal_beside_a_count):
    assert seal_beside_a_count(lambda table: None) == []


def test_an_alert_that_comes_with_a_seal_fails_the_soak(seal_beside_a_count):
    def tell_bo(table):
        table.station._people.seat_of(table.player("Bo").id).flash("Ada threw", table.clock())

    assert seal_beside_a_count(tell_bo) == ["Ada's sealed choice is told at once: ('Ada threw',)"]
