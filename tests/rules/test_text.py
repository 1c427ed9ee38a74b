import copy
from gettext import NullTranslations

from rules.text import say, say_counted, translated


class German(NullTranslations):
    def gettext(self, message):
        return {"{name} takes {harm}.": "{harm} erleidet {name}."}.get(message, message)

    def ngettext(self, singular, plural, count):
        return "eine Wunde" if count == 1 else "{count} Wunden"


def takes(name, count):
    wounds = say_counted("{count} wound", "{count} wounds", count)
    return say("{name} takes {harm}.", name=name, harm=wounds)


def test_a_message_is_its_english():
    assert [takes("Ada", 1), takes("Ada", 0)] == ["Ada takes 1 wound.", "Ada takes 0 wounds."]
    assert say("With {names}", names=("Ada", "Bart")) == "With Ada, Bart"


def test_a_catalogue_orders_the_words_and_picks_the_plural():
    assert translated(takes("Ada", 1), German()) == "eine Wunde erleidet Ada."
    assert translated(copy.deepcopy(takes("Ada", 3)), German()) == "3 Wunden erleidet Ada."


def test_a_name_is_neither_translated_nor_filled_in():
    name = "{name} takes {harm}."
    assert translated(takes(name, 2), German()) == f"2 Wunden erleidet {name}."


def test_a_wording_can_only_name_arguments():
    assert say("{n.__class__} {n:>999999999}", n=1) == "? ?"
