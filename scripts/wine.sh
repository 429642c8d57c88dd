# Sourced after setup.sh: a Windows Python under Wine, kept in $CACHE/windows between runs.
# Wine's own faults are worked round here, and never in the product.
# Under Wine the window itself stays black, so pictures are taken off screen.
# shellcheck shell=bash

WINDOWS=$CACHE/windows
WINDOWS_PYTHON=$WINDOWS/python
SITE=$WINDOWS_PYTHON/Lib/site-packages
export WINE_RUNTIME=$WINDOWS_PYTHON/ucrtbase.dll # A build needs it beside it, under Wine alone.

export WINEPREFIX=$WINDOWS/prefix WINEDEBUG=-all WINEPATH=Z:$WINDOWS_PYTHON/Library/bin
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=;winemenubuilder.exe=;winealsa.drv=;winepulse.drv="
WINEDLLOVERRIDES+=";xinput1_4,xinput9_1_0,xinput1_3=" # Wine's lack a function that pyglet wants
export LC_ALL=C.UTF-8 # or Wine cannot name a file in Chinese

# Wine's Python needs pipes, not files or a terminal.
windows_python() {
    true | wine "$WINDOWS_PYTHON/python.exe" "$@" 2>&1 | cat
}

# Sets up Wine, a display for it, and WORK, a folder that goes when the script ends.
need_wine() {
    need_packages "${TEST_PACKAGES[@]}" binutils wine wine64
    command -v wine >/dev/null || { say "Wine is needed" && exit 1; }
    need_uv
    mkdir -p "$WINDOWS"
    exec 9>"$WINDOWS/lock"
    flock --nonblock 9 || { say "waiting for another run under Wine" && flock 9; }
    WORK=$(mktemp -d)
    _start_display
    trap 'wineserver -k || true; kill "$XVFB"; rm -rf "$WORK"' EXIT
    [ -e "$WINDOWS/ready" ] || _make_windows
    _lend_process_prng
}

# Installs a copy of the checkout into WINDOWS_PYTHON, and leaves it in $WORK/source.
# The arguments are for `uv pip install`: what else is needed.
install_for_windows() {
    say "installing the checkout for Windows"
    copy_checkout "$WORK/source"
    "$UV" pip install --quiet --python-platform windows --python-version 3.12 --only-binary :all: \
        --target "$WINDOWS_PYTHON/Lib/site-packages" -r "$WORK/source/pyproject.toml" pip "$@"
    "$UV" build --quiet --wheel --out-dir "$WORK" "$WORK/source"
    # pip makes the launcher, which the tests look for beside python.exe.
    windows_python -m pip install --quiet --no-index --no-deps --no-compile --force-reinstall \
        --no-warn-script-location "Z:$(echo "$WORK"/bumpcade-*.whl)"
    cp "$WINDOWS_PYTHON/Scripts/bumpcade.exe" "$WINDOWS_PYTHON"
    # The server makes Wine's sockets, so a sealed run must start one of its own.
    wineserver -k || true
    wineserver -w
}

# Points WINDOWS_PYTHON at a copy with no packages, since a build takes in whatever it can import.
use_bare_python() {
    local bare=$WORK/python
    mkdir -p "$bare/Lib/site-packages"
    tar -C "$WINDOWS_PYTHON" --exclude ./Lib/site-packages -cf - . | tar -C "$bare" -xf -
    cp "$SITE/sitecustomize.py" "$bare/Lib/site-packages"
    WINDOWS_PYTHON=$bare
}

# iroh, like all Rust, asks for random bytes from a library that Wine 8 lacks. This one forwards.
_lend_process_prng() {
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ ! -e "$library" ] || return 0
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$WORK/forward.def"
    ld -m i386pep --shared --entry 0 -o "$library" "$WORK/forward.def"
}

_start_display() {
    mkfifo "$WORK/display"
    Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset >"$WORK/display" 2>/dev/null 9>&- &
    XVFB=$!
    DISPLAY=:$(head -1 "$WORK/display")
    export DISPLAY
}

_make_windows() {
    say "setting up Wine and a Windows Python in $WINDOWS (about 2 GB)"
    if [ ! -e "$WINDOWS_PYTHON/python.exe" ]; then
        command -v micromamba >/dev/null ||
            { say "micromamba is needed, to fetch Python for Windows from conda-forge" && exit 1; }
        micromamba create --yes --quiet --prefix "$WINDOWS_PYTHON" --platform win-64 \
            --channel conda-forge python=3.12 >&2
    fi
    # Windows would take `lib` for `Lib`.
    rm -rf "${WINDOWS_PYTHON:?}/lib" "$WINDOWS_PYTHON/DLLs/_wmi.pyd"
    mkdir -p "$SITE"
    echo "import _winapi; del _winapi.CopyFile2" >"$SITE/sitecustomize.py"
    wine wineboot --init >/dev/null 2>&1
    wine winecfg -v win10 >/dev/null 2>&1
    local font=/usr/share/fonts/truetype/wqy/wqy-microhei.ttc
    [ ! -e "$font" ] || cp "$font" "$WINEPREFIX/drive_c/windows/Fonts"
    touch "$WINDOWS/ready"
}
