# Sourced by the other scripts: finds or installs uv, system packages and the environment.
# shellcheck shell=bash

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=${UV_PROJECT_ENVIRONMENT:-$ROOT/.venv}
# What is slow to set up, and is the same for every checkout.
export CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/bumpcade
export PYINSTALLER="pyinstaller>=6.10,<7"

PLAY_PACKAGES=(libgl1 libglu1-mesa libgl1-mesa-dri libegl1 libx11-6 libxrender1 libfontconfig1
    libfreetype6)
TEST_PACKAGES=("${PLAY_PACKAGES[@]}" xvfb xdotool x11-xkb-utils pulseaudio pulseaudio-utils
    iproute2 fontconfig fonts-wqy-microhei)

say() { echo "bumpcade: $*" >&2; }

# On Debian and Ubuntu, installs those of the named packages that are missing.
need_packages() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
    local package answer missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        answer=n
        if [ -t 0 ]; then
            read -r -p "bumpcade: install ${missing[*]} with sudo? [y/N] " answer
        fi
        if [[ $answer != [yY]* ]]; then
            say "going on without them. To install: sudo apt-get install ${missing[*]}"
            return 0
        fi
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null </dev/null ||
        say "could not install ${missing[*]}; going on without them"
}

# Sets UV. A missing uv goes into the checkout, since system Pythons refuse `pip install`.
need_uv() {
    # uv does not read pip's settings, and a network that needs them needs them here too.
    [ -z "${PIP_CERT:-}" ] || export SSL_CERT_FILE=${SSL_CERT_FILE:-$PIP_CERT}
    [ -z "${PIP_INDEX_URL:-}" ] || export UV_DEFAULT_INDEX=${UV_DEFAULT_INDEX:-$PIP_INDEX_URL}
    UV=$(command -v uv) && "$UV" --version >/dev/null 2>&1 && return 0
    local home=$ROOT/.venv-uv python
    UV=$home/bin/uv
    [ -x "$UV" ] && return 0
    python=$(command -v python3 || command -v python) || {
        say "Python 3.11, 3.12 or 3.13 is needed, and none was found"
        exit 1
    }
    say "installing uv"
    local install=(-m pip install --quiet --disable-pip-version-check "uv>=0.5,<1")
    # A virtual environment brings its own pip, which some systems lack.
    if "$python" -m venv --clear "$home" >/dev/null 2>&1; then
        "$home/bin/python" "${install[@]}" >&2 && return 0
    else
        rm -rf "$home"
        "$python" -m pip --version >/dev/null 2>&1 || need_packages python3-pip
        "$python" "${install[@]}" --target "$home" >&2 && return 0
    fi
    say "pip could not install uv. Install uv yourself, then run this again"
    exit 1
}

# Copies the working tree, less what git ignores, so that a long run is not changed under it.
copy_checkout() {
    mkdir -p "$1"
    git -C "$ROOT" ls-files -z --cached --others --exclude-standard |
        tar -C "$ROOT" --null --ignore-failed-read -T - -cf - 2>/dev/null | tar -C "$1" -xf -
}

# Brings the environment up to date. `need_environment dev` adds the development tools.
need_environment() {
    local stamp=$VENV/.synced-${1:-play} flags=(--inexact --no-dev)
    [ -x "$VENV/bin/bumpcade" ] && [ "$stamp" -nt "$ROOT/pyproject.toml" ] && return 0
    [ "${1:-}" = dev ] && flags=()
    need_uv
    say "setting up the Python environment"
    "$UV" sync --quiet --project "$ROOT" ${flags[@]+"${flags[@]}"} >&2
    touch "$stamp"
}

# Links node_modules to the packages in package.json, which checkouts share.
need_node_modules() {
    command -v npm >/dev/null || need_packages nodejs npm
    local home
    home=$CACHE/web/node-$(cksum <"$ROOT/package.json" | cut -d ' ' -f 1)
    mkdir -p "$home"
    (
        flock 9
        [ ! -e "$home/ready" ] || exit 0
        say "installing Pyodide and the checkers of page code"
        cp "$ROOT/package.json" "$home"
        npm install --prefix "$home" --silent --no-audit --no-fund --no-package-lock >&2
        touch "$home/ready"
    ) 9>"$home/lock"
    [ "$(readlink "$ROOT/node_modules")" = "$home/node_modules" ] && return 0
    rm -rf "$ROOT/node_modules"
    ln -s "$home/node_modules" "$ROOT/node_modules"
}

# All that building the web app takes, but for the compiler, which the build fetches itself.
need_web_tools() {
    need_uv
    export UV
    need_node_modules
}

need_chromium() {
    command -v chromium >/dev/null || command -v google-chrome >/dev/null || need_packages chromium
}

# Runs a module of devtools/ in the development environment.
run_devtool() {
    need_packages "${TEST_PACKAGES[@]}"
    need_environment dev
    local module=$1
    shift
    PYTHONPATH=$ROOT exec "$VENV/bin/python" -m "devtools.$module" "$@"
}

# Runs a command with no network but loopback, where the system allows that.
sealed() {
    if unshare --map-root-user --net ip link set lo up 2>/dev/null; then
        unshare --map-root-user --net bash -c 'ip link set lo up && "$@"' - "$@"
    else
        say "no network namespace could be made, so this run is not sealed off"
        "$@"
    fi
}
