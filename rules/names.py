"""Short names for the story, which has to fit a small screen."""

from collections import Counter
from collections.abc import Iterable

from rules.character import Character

LONGEST = 12
_TITLES = {"the", "mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord", "don", "old", "big"}


def short_names(company: Iterable[Character]) -> dict[str, str]:
    """A name for each id that tells its bearer from the rest of the company."""
    choices = {character.id: _candidates(character) for character in company}
    uses = Counter(name for names in choices.values() for name in set(names))
    return {
        who: next((name for name in names if uses[name] == 1), names[-1])
        for who, names in choices.items()
    }


def _candidates(character: Character) -> list[str]:
    name = character.name
    numbered = f"{name[: max(1, LONGEST - 1 - len(character.badge))].strip()} {character.badge}"
    if len(name) <= LONGEST:
        return [name, numbered]
    words = [word for word in name.split() if word.rstrip(".").lower() not in _TITLES] or [name]
    if words[-1].isdigit():
        return [f"{cut(words[0], LONGEST - 3)} {words[-1]}", numbered]
    return [cut(words[0], LONGEST), cut(words[-1], LONGEST), numbered]


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
