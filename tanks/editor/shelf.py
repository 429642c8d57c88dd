from tanks.editor.stage_folder import StageFolder as Shelf  # noqa: F401
