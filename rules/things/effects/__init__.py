"""Each effect that a rule can have, by its name."""

from rules.rule import Effect
from rules.things.effects import belongings, fighting, health, numbers, telling
from rules.things.effects.kind import EffectKind

EFFECTS: dict[Effect, EffectKind] = {
    kind.name: kind
    for kinds in (health.KINDS, numbers.KINDS, belongings.KINDS, telling.KINDS, fighting.KINDS)
    for kind in kinds
}
