import pytest

from devtools.strings import findings, project_findings


@pytest.mark.needs("down100/arcade", "down100/adventure", "down100/versus")
@pytest.mark.needs("tanks/campaign", "tanks/frontier", "tanks/survival", "tanks/versus")
def test_every_string_has_its_chinese():
    """A deleted variant leaves its translations behind, unused."""
    assert [str(finding) for finding in project_findings()] == []


def test_each_kind_of_fault_is_found(tmp_path):
    source, one, two = (tmp_path / name for name in ("screen.py", "one.po", "two.po"))
    source.write_text('_("Yes" if x else "No"); N_("Floor {n}"); _(f"Lives {n}"); _(variable)')
    one.write_text('msgid "Yes"\nmsgstr "a"\n\nmsgid "Floor {n}"\nmsgstr "{m}"\n')
    two.write_text('msgid "Yes"\nmsgstr "b"\n\nmsgid "Gone"\nmsgstr "c"\n\nmsgid "No"\nmsgstr ""\n')
    assert {(finding.kind, finding.text) for finding in findings([source], [one, two])} == {
        ("untranslated", "No"),
        ("unused", "Gone"),
        ("blanks differ", "Floor {n}"),
        ("elsewhere translated as a", "Yes"),
        ("filled in before translation", "f'Lives {n}'"),
    }
