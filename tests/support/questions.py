"""Ways through a tree of questions, with no table to ask them."""

from rules.questions import Amount, Pick


def follow(question, *names):
    """Each is an option's label or its id."""
    for name in names:
        (chosen,) = (each for each in question.options if name in (each.label, each.id))
        question = chosen.then()
    return question


def any_answer(question, chance, leaning=False):
    """With `leaning`, half the picks are among the first two options."""
    for _ in range(200):
        if isinstance(question, Pick):
            among = chance.choice([2, None]) if leaning else None
            question = chance.choice(question.options[:among]).then()
        elif not isinstance(question, Amount):
            return question
        elif question.instead and chance.random() < 0.15:
            question = chance.choice(question.instead).then()
        else:
            question = question.then(chance.randint(question.least, question.most))
    raise AssertionError("The questions never end.")
