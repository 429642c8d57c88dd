"""Which table of records a run stands in: one for each variant, and for rules that differ."""

from typing import NamedTuple

from shared.mode import Mode, Variant
from shared.run import Run
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.text.i18n import N_
from shared.world import Options

OLD_RULES = N_("Old rules")
"""The only mark of a table whose records were set before its variant's rules changed."""


class Table(NamedTuple):
    mode: Mode
    variant: Variant | None
    marks: tuple[str, ...] = ()
    """The variant's `rule_marks`, and the title of any twist."""

    @classmethod
    def of(cls, mode: Mode, options: Options) -> "Table":
        if not (variant := mode.variant(options)):
            return cls(mode, None)
        twist = variant.twist_of(options)
        return cls(mode, variant, (*variant.rule_marks(options), *([twist.title] if twist else [])))

    @classmethod
    def of_run(cls, run: Run) -> "Table":
        """A game that was suspended before its rules changed stays with the games of its time."""
        table = cls.of(run.mode, run.options)
        renewed = table.variant and table.variant.records_edition > 1 and not table.marks
        if renewed and run.replay().keyframes[0].rules != run.mode.rules_of(run.options):
            return table._replace(marks=(OLD_RULES,))
        return table

    @property
    def has_old_rules(self) -> bool:
        return self.marks == (OLD_RULES,)

    @property
    def id(self) -> str:
        """The value of `Record.mode`. A game's default table has the game's own id."""
        if self.variant and self.has_old_rules:
            return f"{self.mode.id}/{self.variant.id}"
        if self.variant and (edition := self.variant.records_edition) > 1:
            return "/".join((self.mode.id, f"{self.variant.id}-{edition}", *self.marks))
        if not self.variant or not (self.marks or self.mode.with_variant({}, self.variant.id)):
            return self.mode.id
        return "/".join((self.mode.id, self.variant.id, *self.marks))

    def describe_score(self, score: int) -> str:
        return (self.variant or self.mode).describe_score(score)


def tables_of(mode: Mode, records: Records) -> list[Table]:
    """Each ranked variant's own table, then any table for other rules that has a record."""
    used = sorted(id.split("/") for id in records.tables())
    tables = []
    for variant in mode.variants().values():
        if not variant.competitive:
            edition = variant.records_edition
            name = variant.id if edition == 1 else f"{variant.id}-{edition}"
            marks = [tuple(id[2:]) for id in used if id[:2] == [mode.id, name] and id[2:]]
            if edition > 1 and [mode.id, variant.id] in used:
                marks.append((OLD_RULES,))
            tables += [Table(mode, variant, each) for each in ((), *marks)]
    return tables or [Table(mode, None)]


def best_for(records: Records, mode: Mode, options: Options) -> Record | None:
    """The record that a run with these options sets out to beat."""
    if not mode.is_ranked(options):
        return None
    return records.best(Table.of(mode, options).id, options.difficulty)
