#!/bin/sh
# What the packaging scripts share. Each sets $root, and $here to its own folder, first.
# shellcheck disable=SC2034,SC2154
pins=$root/packaging/debian-pins.txt
work=$root/build-packages
dist=$root/dist
app_id=io.github.boundlab.Boundlab
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build")
languages=$(cat "$root/po/LINGUAS")
mkdir -p "$work/downloads" "$dist"

fail() {
    echo "$*" >&2
    exit 1
}

fresh_folder() {
    rm -rf "$1"
    mkdir -p "$1"
}

# pinned NAME COLUMN
pinned() {
    awk -v name="$1" -v column="$2" '$1 == name { print $column }' "$pins"
}

# Apt, with lists of its own for the releases in the pins, from the mirror that this system uses.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# The lists are fetched at most once a day.
update_lists() (
    [ -z "$(find "$work/apt/updated" -mtime 0 2>/dev/null)" ] || exit 0
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    [ -n "$mirror" ] || fail 'Apt knows no mirror of Debian. On Debian, run "apt-get update" first.'
    mkdir -p "$work/apt/lists/partial"
    awk '!/^#/ { print $2 }' "$pins" | sort -u | while read -r release; do
        printf "%s $mirror $release main\n" deb deb-src
    done >"$work/apt/sources.list"
    private_apt update --error-on=any
    touch "$work/apt/updated"
)

# download NAME FILE
download() (
    update_lists
    case $2 in
    *.deb) job=download ;;
    *) job='source --only-source' ;;
    esac
    # shellcheck disable=SC2086
    address=$(private_apt $job --print-uris "$1/$(pinned "$1" 2)" |
        awk -F "[' ]+" -v file="$(basename "$2")" '$3 == file { print $2 }')
    [ -n "$address" ] || fail "Debian no longer has $(basename "$2"). Renew its line in $pins."
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "$address" "$2.part" >&2
    mv "$2.part" "$2"
)

# unpack NAME FOLDER: downloads a pinned file once, checks it, and unpacks it.
unpack() (
    file=$work/downloads/$(pinned "$1" 3)
    [ -e "$file" ] || download "$1" "$file"
    echo "$(pinned "$1" 4)  $file" | sha256sum --check --status ||
        fail "$file does not have the checksum in $pins. Delete it to download it again."
    fresh_folder "$2"
    case $file in
    *.deb) dpkg-deb --extract "$file" "$2" ;;
    *) tar --extract --file "$file" --directory "$2" --strip-components=1 --no-same-owner ;;
    esac
)

# library NAME COMMAND...: runs the command in NAME's source, to install it into $prefix, and keeps
# its licence. It is skipped while the pin, the command and $toolchain stay the same.
library() (
    name=$1
    shift
    recipe="$(pinned "$name" 4) $* $toolchain"
    [ "$recipe" != "$(cat "$prefix/built/$name" 2>/dev/null)" ] || exit 0
    echo "Building $name" >&2
    source=$prefix/source/$name
    unpack "$name" "$source"
    cd "$source" || exit
    fresh_folder "$prefix/licences/$name"
    find . -maxdepth 2 -xtype f \( -iname 'copying*' -o -iname 'licen[cs]e*' -o -iname 'copyright' \
        -o -name FTL.TXT -o -name README.ijg \) -exec cp --parents -t "$prefix/licences/$name" {} +
    trap 'tail -n 40 "$source.log" >&2' EXIT
    "$@" >"$source.log" 2>&1
    trap - EXIT
    mkdir -p "$prefix/built"
    echo "$recipe" >"$prefix/built/$name"
    rm -rf "$source"
)

# plain_c LIBRARY HEADER SOURCE...: for a library of a few files that needs no configuring.
plain_c() {
    archive=$prefix/lib/lib$1.a header=$2
    shift 2
    "$CC" -O2 -fPIC -c "$@"
    mkdir -p "$prefix/lib/pkgconfig" "$prefix/include"
    "$AR" rcs "$archive" ./*.o
    cp "$header" "$prefix/include"
}

build_md4c_with_html() {
    plain_c md4c src/md4c.h src/md4c.c src/md4c-html.c src/entity.c
    cp src/md4c-html.h "$prefix/include"
    for module in md4c md4c-html; do
        printf 'Name: md4c\nDescription: Markdown\nVersion: 0\nCflags: -I%s/include\nLibs: -L%s/lib -lmd4c\n' \
            "$prefix" "$prefix" >"$prefix/lib/pkgconfig/$module.pc"
    done
}

# Neither conda-forge nor MinGW has these.
build_small_libraries() {
    library libcsv plain_c csv csv.h libcsv.c
    library md4c build_md4c_with_html
}

# add_fonts PACKAGE: the fonts that the figures name, and one with every symbol.
add_fonts() (
    mkdir -p "$1/share/fonts" "$1/etc/fonts"
    for name in fonts-cantarell fonts-cmu fonts-dejavu-core fonts-dejavu-extra; do
        unpack "$name" "$work/unpacked"
        find "$work/unpacked" -type f \( -name 'Cantarell-*Bold.otf' -o -name Cantarell-Regular.otf \
            -o -name 'cmun[rbt][mxi].ttf' -o -name 'DejaVuSans.ttf' -o -name 'DejaVuSans-Bold.ttf' \
            -o -name 'DejaVuSansMono.ttf' -o -name 'DejaVuSansMono-Bold.ttf' -o -name 'DejaVuMath*.ttf' \) -exec cp -t "$1/share/fonts" {} +
        install -D -m 644 "$work/unpacked/usr/share/doc/$name/copyright" "$1/licences/$name/copyright"
    done
    sed "/their index/r $here/system-fonts.xml" "$root/packaging/fonts.conf" >"$1/etc/fonts/fonts.conf"
)

# add_icons FOLDER PACKAGE: those of Adwaita's symbolic icons that the program, or a library in the
# package, names.
add_icons() (
    unpack adwaita-icon-theme "$work/unpacked"
    mkdir -p "$1"
    grep -rahoE '[a-z][a-z-]+-symbolic' "$2/bin" "$2/lib" 2>/dev/null | sort -u | while read -r name; do
        find "$work/unpacked" \( -name "$name.svg" -o -name "$name-rtl.svg" \) -exec cp -t "$1" {} +
    done
    install -D -m 644 "$work/unpacked/usr/share/doc/adwaita-icon-theme/copyright" \
        "$2/licences/adwaita-icon-theme/copyright"
)

# add_translations DOMAIN PREFIX PACKAGE: a library's, in the languages that Boundlab has.
add_translations() (
    for language in $languages; do
        file=share/locale/$language/LC_MESSAGES/$1.mo
        cp "$2/$file" "$3/$file"
    done
)

# pack_source FOLDER: there is no address for Boundlab's own source, so each package carries it.
pack_source() {
    git -C "$root" ls-files -z -- . ':!docs/images' ':!docs/gallery' |
        tar --create --xz --file "$1/boundlab-$version-source.tar.xz" --owner 0 --group 0 \
            --transform "s|^|boundlab-$version/|" --directory "$root" --null --files-from -
}

# add_documents PACKAGE: the manual, Boundlab's own source, and the licences of what was built
# here. The sources of every pinned part that has a licence in the package go to standard output.
add_documents() (
    cp -r "$prefix/licences" "$1"
    cp "$root/COPYING" "$root/README.md" "$1"
    mkdir -p "$1/docs"
    cp -r "$root"/docs/*.md "$root/docs/images" "$root/docs/gallery" "$1/docs"
    pack_source "$1/licences"
    echo "Boundlab is under the GNU GPL, version 3 or later: see COPYING. Its source, without the"
    echo "manual's pictures, is boundlab-$version-source.tar.xz, beside this file. That includes the"
    echo "scripts that built this package."
    echo
    echo "Each folder here has the licence of one other part. Their sources are in the archive"
    echo "boundlab-$version-$(basename "$here")-sources.tar, which is offered wherever this package is."
    echo "Debian's archive has them too: \"apt-get source PACKAGE/RELEASE\" fetches one named below."
    echo
    for name in $(cd "$1/licences" && echo *); do
        awk -v name="$name" '$1 == name { printf "%s/%s\n    %s\n    SHA-256 %s\n", $1, $2, $3, $4 }' "$pins"
    done
)

# add_settings PREFIX PACKAGE: the libraries' environment, and the schemas of GTK's dialogs.
add_settings() {
    install -D -m 644 "$here/environment.ini" "$2/share/boundlab/environment.ini"
    cp "$1"/share/glib-2.0/schemas/org.gtk.gtk4.*.xml "$2/share/glib-2.0/schemas"
    glib-compile-schemas --strict "$2/share/glib-2.0/schemas"
}
