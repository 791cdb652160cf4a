#!/bin/sh
# Turns 64-bit Raspberry Pi OS into the scorekeeper. Running it again upgrades, and keeps the data.
#
#   install.sh [--tv]            --tv also shows the scoreboard on the Pi's own screen
#   install.sh --uninstall       keeps the games
#   install.sh --purge           deletes them too
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=${DESTDIR:-} # a folder that stands in for /, for tests
programs=$root/opt/mexico
units=$root/etc/systemd/system
data=$root/var/lib/mexico

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

check_system() {
    # A 32-bit Pi OS often runs a 64-bit kernel, so uname would mislead.
    case $(dpkg --print-architecture 2>/dev/null) in
    arm64 | amd64) ;;
    "") fail "this needs Raspberry Pi OS or Debian" ;;
    *) fail "this system is 32-bit, which onnxruntime does not support: write Raspberry Pi OS (64-bit) to the card" ;;
    esac
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "this needs Python 3.11 or later: use Raspberry Pi OS Bookworm or newer"
}

install_packages() {
    packages="python3-venv avahi-daemon"
    apt-get update -q
    if apt-cache show rpicam-apps-lite >/dev/null 2>&1 && ! command -v rpicam-vid >/dev/null; then
        packages="$packages rpicam-apps-lite"
    fi
    [ "$tv" = no ] || packages="$packages cage chromium fonts-noto-core fonts-noto-cjk"
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends $packages
}

add_user() {
    id "$1" >/dev/null 2>&1 ||
        useradd --system --user-group --groups video --home-dir "$2" --shell /usr/sbin/nologin "$1"
}

# Into a new folder, so that an upgrade that fails leaves the old version running.
install_program() {
    mkdir -p "$programs"
    release=$(mktemp -d "$programs/release.XXXXXX")
    trap 'rm -rf "$release"' EXIT
    chmod 755 "$release"
    mkdir "$release/source"
    for part in pyproject.toml README.md mexico vision models server; do
        cp -R "$here/../$part" "$release/source"
    done
    python3 -m venv "$release"
    "$release/bin/pip" install --no-cache-dir --prefer-binary "$release/source" ||
        fail "Mexico could not be installed (is the Pi online?); nothing was changed"
    rm -rf "$release/source"
    "$release/bin/mexico" --version
    trap - EXIT
    ln -sfn "$release" "$programs/next"
    mv -T "$programs/next" "$programs/current"
}

install_services() {
    install -D -m 755 "$here/mexico.sh" "$root/usr/local/bin/mexico"
    install -m 755 "$here/tv-link.sh" "$here/install.sh" "$programs"
    install -D -m 644 "$here/mexico.service" "$units/mexico.service"
    mkdir -p "$root/etc/default"
    install -D -m 644 -t "$root/etc/udev/rules.d" "$here/90-mexico-stick.rules"
    [ -e "$root/etc/default/mexico" ] ||
        printf '# More options for "mexico serve", such as --camera picamera.\nMEXICO_OPTIONS=\n' >"$root/etc/default/mexico"
    services="avahi-daemon mexico"
    if [ "$tv" = yes ]; then
        add_user mexico-tv /run/mexico-tv
        install -m 644 "$here/mexico-tv.service" "$units"
        [ -e "$programs/boot-target" ] || systemctl get-default >"$programs/boot-target"
        systemctl set-default multi-user.target # a desktop would want the same screen
        services="$services mexico-tv"
    fi
    systemctl daemon-reload
    for service in $services; do
        systemctl enable "$service"
        systemctl restart "$service" || fail "$service did not start: see journalctl -u $service"
    done
    find "$programs" -maxdepth 1 -name 'release.*' ! -path "$release" -exec rm -rf {} +
    sync
}

uninstall() {
    for service in mexico-tv mexico; do
        [ ! -e "$units/$service.service" ] || systemctl disable --now "$service"
        rm -f "$units/$service.service"
    done
    [ ! -e "$programs/boot-target" ] || systemctl set-default "$(cat "$programs/boot-target")"
    systemctl daemon-reload
    rm -rf "$programs" "$root/usr/local/bin/mexico"
    rm -f "$root/etc/udev/rules.d/90-mexico-stick.rules"
    userdel mexico-tv 2>/dev/null || true
    if [ "$1" = --purge ]; then
        rm -rf "$data" "$root/etc/default/mexico"
        userdel mexico 2>/dev/null || true
        echo "Mexico and its games are gone."
    else
        echo "Mexico is gone. Its games are still in $data."
    fi
}

[ $# -le 1 ] || fail "give at most one of --tv, --uninstall and --purge"
[ "$(id -u)" = 0 ] || fail "run it with sudo"
umask 022
tv=no
[ ! -e "$units/mexico-tv.service" ] || tv=yes
case ${1:-} in
--uninstall | --purge) uninstall "$1" && exit ;;
--tv) tv=yes ;;
"") ;;
*) fail "unknown option $1: use --tv, --uninstall or --purge" ;;
esac

check_system
[ -e "$here/../pyproject.toml" ] || fail "to install or upgrade, run the install.sh in a copy of the project"
install_packages
add_user mexico /var/lib/mexico
install_program
install_services
echo "Mexico now starts with the Pi, at http://$(hostname).local"
MEXICO_DATA=$data "$programs/current/bin/mexico" link
