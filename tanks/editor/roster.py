"""Changes to a stage's enemy list. A carrier stays the same tank when others come and go."""

from dataclasses import replace

from tanks.stages.stage import MAX_ENEMIES, Stage


def with_kind(stage: Stage, index: int, kind: str) -> Stage:
    return replace(stage, enemies=(*stage.enemies[:index], kind, *stage.enemies[index + 1 :]))


def with_carrier_toggled(stage: Stage, index: int) -> Stage:
    return replace(stage, carriers=tuple(set(stage.carriers) ^ {index}))


def with_another(stage: Stage, index: int) -> Stage:
    """Adds one more enemy of the same kind, just after this one."""
    if len(stage.enemies) == MAX_ENEMIES:
        return stage
    carriers = tuple(n + (n > index) for n in stage.carriers)
    enemies = stage.enemies[: index + 1] + stage.enemies[index:]
    return replace(stage, enemies=enemies, carriers=carriers)


def without(stage: Stage, index: int) -> Stage:
    """The last enemy cannot be removed."""
    if len(stage.enemies) == 1:
        return stage
    carriers = tuple(n - (n > index) for n in stage.carriers if n != index)
    enemies = stage.enemies[:index] + stage.enemies[index + 1 :]
    return replace(stage, enemies=enemies, carriers=carriers)
