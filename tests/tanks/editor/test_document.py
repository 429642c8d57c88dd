import subprocess
import sys

import pytest

from shared.storage.folders import Folders
from tanks.editor.document import Document
from tanks.editor.store import Store
from tanks.stages import Stage, read_stage, stage_text

ONE, TWO = Stage(name="One"), Stage(name="Two")


@pytest.fixture
def news():
    return []


@pytest.fixture
def store(tmp_path, news):
    return Store(Folders.under(tmp_path), news.append)


def changed(store, stage, path=None):
    document = Document(store, path)
    document.change(stage)
    return document


def test_undo_and_redo_walk_the_history_and_a_new_change_ends_redo(store):
    document = changed(store, ONE)
    document.change(ONE)
    document.change(TWO)
    seen = []
    for step in (*[document.undo] * 3, document.redo):
        step()
        seen.append(document.stage)
    assert seen == [ONE, Stage(), Stage(), ONE]
    document.change(Stage(name="Three"))
    assert not document.can_redo


def test_unsaved_work_survives_a_kill(tmp_path, store):
    script = """
import os, pathlib, sys
from shared.storage.folders import Folders
from tanks.stages import Stage
from tanks.editor.document import Document
from tanks.editor.store import Store
Document(Store(Folders.under(pathlib.Path(sys.argv[1])), print)).change(Stage(name="One"))
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    document = Document(store)
    assert document.stage == ONE and document.unsaved
    document.undo()
    document.close()
    assert Document(store).stage == Stage()


def test_each_stage_has_its_own_draft(store):
    path = changed(store, ONE).save()
    assert Document(store).stage == Stage()
    changed(store, TWO, path)
    changed(store, Stage(name="New"))
    assert (Document(store, path).stage, read_stage(path)) == (TWO, ONE)


def test_two_editors_never_touch_each_others_draft(store):
    first = changed(store, ONE)
    second = Document(store)
    assert second.stage == Stage()
    second.change(TWO)
    second.save()
    first.close()
    assert Document(store).stage == ONE


def test_two_editors_of_one_file_do_not_save_over_each_other(store):
    path = changed(store, ONE).save()
    first, second = changed(store, TWO, path), changed(store, Stage(name="Three"), path)
    assert {read_stage(first.save()).name, read_stage(second.save()).name} == {"Two", "Three"}
    assert read_stage(path) == TWO


def test_a_draft_in_format_2_is_never_under_a_name_that_version_1_reads(store, tmp_path):
    document = changed(store, ONE)
    document.change(Stage(goal="arena"))
    document.close()
    assert [path.name for path in (tmp_path / "editor").iterdir()] == ["new.draft-2"]
    assert Document(store).stage.goal == "arena"


def test_the_editors_own_file_is_saved_in_place(store, tmp_path):
    path = changed(store, ONE).save()
    assert changed(store, TWO, path).save() == path == tmp_path / "stages" / "one.stage"
    assert read_stage(path) == TWO


def test_an_imported_file_is_never_overwritten_even_in_our_folder_and_format(store, tmp_path):
    (path := tmp_path / "stages" / "two.stage").parent.mkdir()
    path.write_text(stage_text(ONE))
    document = changed(store, TWO, path)
    assert document.imported
    assert document.save() == document.save() == path.with_name("two-2.stage")
    assert read_stage(path) == ONE


def test_a_file_changed_by_something_else_meanwhile_is_kept(store):
    document = changed(store, ONE)
    path = document.save()
    path.write_text(stage_text(TWO))
    assert document.save() != path
    assert read_stage(path) == TWO


def test_a_damaged_draft_is_set_aside_and_reported(store, tmp_path, news):
    changed(store, ONE)
    (draft,) = (tmp_path / "editor").iterdir()
    draft.write_text("###")
    assert Document(store).stage == Stage()
    assert draft.with_name(f"{draft.name}.damaged").read_text() == "###"
    assert "is damaged" in news[0]


def test_a_failed_save_keeps_the_draft(store, tmp_path):
    (tmp_path / "stages").touch()
    with pytest.raises(FileExistsError):
        changed(store, ONE).save()
    assert Document(store).stage == ONE


def test_editing_goes_on_when_no_draft_can_be_written(store, tmp_path, news):
    (tmp_path / "editor").touch()
    document = changed(store, ONE)
    document.change(TWO)
    assert (document.stage, document.safe, len(news)) == (TWO, False, 1)


def test_a_stage_with_no_name_is_saved_under_a_sensible_one(store, tmp_path):
    (theirs := tmp_path / "Level 7.txt").write_text(stage_text(Stage()))
    names = [Document(store, path).save().name for path in (None, None, theirs)]
    assert names == ["my-stage.stage", "my-stage-2.stage", "level-7.stage"]
