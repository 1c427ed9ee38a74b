"""What a translator cannot tell from a message's English."""

_HINTS = "add", "back", "choose", "close", "code", "erase", "leave", "lock", "menu", "more", "next"

ROOM = {
    **dict.fromkeys((*_HINTS, "pick", "yes", "no", "begin"), 7),
    "done": 6,
    "I am back": 10,
    "I have it": 10,
    "type it instead": 15,
    "Bid": 12,
    "Dodge": 12,
    "Add": 12,
    "Panel {number}": 10,
    "Table screen": 19,
}
"""The most letters for what a panel cannot break into rows. A {number} counts as one."""

_WHOM = 'Stands for {whom} in a rule, as in "1 wound for {whom}". Choose one case for all such.'
_SENSES = {
    "add": "Footer: enters the digit that was dialled.",
    "back": "Footer, and a phone's button: returns to the last question.",
    "code": "Footer: type the secret code in place of a scan.",
    "lock": "Footer: makes a secret bid final.",
    "pick": 'Footer: takes a choice. "choose" is for moving to one.',
    "close": "Footer: closes a page.",
    "I have it": "Footer: I have taken the panel that was passed on.",
    "Bid": "A noun: the chips put into an attack.",
    "Dodge": "A noun: the chips put into a defence.",
    "Add": "Stands before the chips that are added to a Dodge.",
    "Bid {bid} Dodge {dodge}": "Large letters, 15 to a row. Break it with \\n if it is longer.",
    "Run": "To flee.",
    "Look": "The staring match that starts a duel.",
    "Draw": "Drawing a gun, not a tie.",
    "care": "Careful aim.",
    "Reason": "The pool of the mind, not a cause.",
    "Keys": "What a character earns XP for, not a keypad's.",
    "Keys {number}": "A panel's keypad.",
    "Health": "Of the station's hardware.",
    "Wound": "A verb.",
    "Extras": "Nameless NPCs.",
    "up": "Able to act.",
    "down": "Out of action, but alive.",
    "held": "By a grab.",
    "{part}: back": "It works again.",
    "It {effect}.": 'The effect is a phrase such as "kills you".',
    "you": _WHOM,
    "the other person": _WHOM,
    "shooting": 'Stands for {doing} in a rule, as in "keeps you from {doing}".',
}


def notes_on(id: str) -> list[str]:
    room = f"At most {ROOM[id]} letters." if id in ROOM else ""
    return list(filter(None, (_SENSES.get(id), room)))


NOTED = frozenset({*ROOM, *_SENSES})
