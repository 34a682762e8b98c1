#!/bin/sh
# What the tests of every package share. Each runs in a folder of its own, which is its home too,
# and leaves its screenshots there.
# shellcheck disable=SC2154
root=$(dirname "$(dirname "$here")")
. "$root/packaging/common.sh"
scratch=$work/tests/$(basename "$0")
fresh_folder "$scratch"
cd "$scratch" || exit
export HOME="$scratch" XDG_RUNTIME_DIR="$scratch/run" LC_ALL=C.UTF-8
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME LANGUAGE WAYLAND_DISPLAY
export DBUS_SESSION_BUS_ADDRESS=disabled:
mkdir -m 700 run
scene='Übung 名.boundlab'

started=''
# start COMMAND...: in the background, until it ends or the test does.
start() {
    "$@" >>log 2>&1 &
    last=$! started="$started $!"
}

clean_up() {
    :
}
# shellcheck disable=SC2086
trap 'kill $started 2>/dev/null || true; clean_up' EXIT

passed() {
    echo "ok: $*"
}

screenshot() {
    timeout 20 import -window root "$scratch/$1.png"
}

# eventually WHAT COMMAND...: repeats the command until it succeeds.
eventually() {
    awaited=$1
    shift
    for _ in $(seq 60); do
        if "$@"; then return; fi
        sleep 1
    done
    screenshot failure
    fail "Waited in vain for $awaited. See log and failure.png in $scratch"
}

# find_window TITLE: a window's class will do as well.
find_window() {
    window=$(xdotool search --onlyvisible --name --class "$1" | tail -n 1) && [ -n "$window" ]
}

no_window() {
    ! find_window "$1"
}

point_count() {
    "$REFERENCE" report "$1" --json | jq .m
}

# Four points in the corners, so that a click in the middle adds a fifth. Its title is corners.csv.
write_scene() {
    printf 'x,y,label\n-0.9,-0.9,-1\n0.9,-0.9,-1\n-0.9,0.9,1\n0.9,0.9,1\n' >corners.csv
    "$REFERENCE" export corners.csv --what scene -o "$scene"
}

# Weston follows only the pointer's moves, so the two first meet in the corner.
click_canvas() {
    xdotool mousemove --window "$window" 0 0 sleep 0.2 \
        mousemove --window "$window" 560 420 sleep 0.2 click 1 sleep 1
}

# A window that has only just appeared may miss a click, and a second one selects the new point.
try_adding_point() {
    click_canvas
    xdotool key ctrl+s sleep 1
    [ "$(point_count "$scene")" = 5 ]
}

shows_both_classes() {
    screenshot "$1"
    for colour in "${2:-#0072B2}" '#E69F00'; do
        convert "$1.png" -depth 8 -format %c histogram:info: | grep -qi "$colour" || return
    done
}

harmless='Unable to acquire session bus'
assert_no_warnings() {
    ! grep -vE "$harmless" log | grep -E 'WARNING|CRITICAL|ERROR|Fontconfig|xkbcommon' ||
        fail "Warnings in $scratch/log"
}

# check_window NAME TITLE COMMAND...: the command opens $scene. TITLE is its X window's.
check_window() {
    name=$1 title=$2
    shift 2
    write_scene
    start "$@"
    program=$last
    eventually 'the window' find_window "$title"
    eventually 'the picture' shows_both_classes "$name"
    eventually 'a click to add a point, and Ctrl+S to save it' try_adding_point
    screenshot "$name"
    xdotool key ctrl+q
    eventually 'Ctrl+Q to end the program' has_ended "$program"
    wait "$program" || fail "The program ended with status $?. See $scratch/log"
    assert_no_warnings
    passed "$name: the window draws, takes a click, saves and quits"
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

# check_wayland NAME COMMAND...: Weston runs in an X window, and hands the clicks on.
check_wayland() {
    name=$1
    shift
    start weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config \
        --socket=wayland-test --width=1280 --height=720 --log=weston.log
    compositor=$last
    eventually Weston test -S run/wayland-test
    check_window "$name" Weston on_wayland "$@"
    kill "$compositor"
}

on_wayland() {
    unset DISPLAY
    export WAYLAND_DISPLAY=wayland-test
    "$@"
}

# check_results NAME COMMAND...: the command is the package's command line.
check_results() {
    name=$1
    shift
    for source in line blobs moons circles xor spirals checkerboard; do
        for seed in 1 2147483646; do
            flags="--source $source --m 2000 --noise 0.1 --gap 0.05 --seed $seed --what points"
            # shellcheck disable=SC2086
            "$REFERENCE" export $flags -o expected.csv && "$@" export $flags -o actual.csv
            cmp expected.csv actual.csv || fail "Other points for $flags"
            rm expected.csv actual.csv
        done
    done
    passed "$name: a seed gives the same points, byte for byte"

    "$REFERENCE" lessons --json | jq -r '.lessons[] | .id + " " + (range(.pages | length) + 1 | tostring)' >pages
    : >differences
    while read -r lesson page; do
        "$REFERENCE" report --lesson "$lesson" --page "$page" --json >expected.json
        "$@" report --lesson "$lesson" --page "$page" --json >actual.json </dev/null
        jq --slurp --from-file "$here/difference.jq" expected.json actual.json >>differences ||
            fail "Page $page of $lesson gives another report. See $scratch"
    done <pages
    passed "$name: $(wc -l <pages) pages give the same report, to $(jq --slurp max differences)"

    for format in pdf png svg; do
        "$@" export --lesson margin --face serif --what boundary -o "$name.$format" 2>>log
    done
    "$@" export --lesson margin --what boundary -o "$name-sans.pdf" 2>>log
    pdffonts "$name.pdf" | grep -q CMUSerif || fail "$name.pdf lacks CMU Serif"
    pdffonts "$name-sans.pdf" | grep -q Cantarell || fail "$name-sans.pdf lacks Cantarell"
    assert_no_warnings
    passed "$name: figures have their fonts"
}

# check_licences FOLDER: each one is there, and is named with its source.
check_licences() {
    tar --list --file "$1/licences/boundlab-$version-source.tar.xz" | grep -q src/main.c
    for folder in "$1"/licences/*/ "$1"/licences/conda-forge/*/; do
        [ -d "$folder" ] || continue
        [ -n "$(find "$folder" -type f -size +0 -not -path '*/recipe/*')" ] || fail "$folder is empty"
        grep -q "$(basename "$folder")" "$1/licences/SOURCES.txt" || fail "No source for $folder"
    done
    passed 'every part has its licence and its source'
}

start openbox
