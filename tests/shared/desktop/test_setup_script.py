"""How scripts/setup.sh gets uv, with a pretend Python that has no pip of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PYTHON = """#!/bin/sh
case "$2" in
venv) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
pip) case "$0" in */.venv-uv/*) touch "$(dirname "$0")/uv" ;; *) exit 1 ;; esac ;;
esac
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It is a bash script")
def test_a_python_with_no_pip_gets_uv_through_a_virtual_environment(tmp_path):
    tools, script = tmp_path / "bin", tmp_path / "scripts/setup.sh"
    for folder in (tools, script.parent):
        folder.mkdir()
    shutil.copy(Path(__file__).parents[3] / "scripts/setup.sh", script)
    for tool in ("bash", "cp", "dirname", "mkdir", "rm", "touch"):
        (tools / tool).symlink_to(shutil.which(tool))
    (tools / "python3").write_text(PYTHON, "utf-8")
    (tools / "python3").chmod(0o755)
    command = [tools / "bash", "-c", 'source "$0" && need_uv && echo "$UV"', script]
    done = subprocess.run(command, env={"PATH": str(tools)}, capture_output=True, text=True)
    assert done.stdout == f"{tmp_path}/.venv-uv/bin/uv\n"
    assert (tmp_path / ".venv-uv/bin/uv").exists()
