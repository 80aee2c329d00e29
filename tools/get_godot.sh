#!/usr/bin/env bash
# usage: get_godot.sh FOLDER
# Debian 12 has only Godot 3. This fetches Godot 4, its export template and their libraries from a
# later suite of Debian, and makes FOLDER/godot and FOLDER/template run on them. It installs nothing.
set -euo pipefail
folder=$(realpath -m "$1")
suite=forky

# apt gets a world of its own, in which no package is installed yet.
apt=$folder/apt
rm -rf "$folder"
mkdir -p "$apt"/{lists/partial,archives/partial,empty}
touch "$apt/status"
cat >"$apt/config" <<END
Dir::Etc::SourceList "$apt/sources.list";
Dir::Etc::SourceParts "$apt/empty";
Dir::State::Lists "$apt/lists";
Dir::State::status "$apt/status";
Dir::Cache "$apt";
END
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | sed 1q)
if [[ -z $mirror ]]; then
    echo "get_godot: apt knows of no Debian mirror" >&2
    exit 1
fi
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$apt/sources.list"
apt-get -qq --config-file "$apt/config" --error-on=any update
apt-get -qq --config-file "$apt/config" --download-only --no-install-recommends install godot godot-template-release
find "$apt/archives" -name '*.deb' -exec dpkg-deb --extract {} "$folder/files" \;
rm -rf "$apt"

# The editor starts games by its own path, and an exported game finds its pack by its own. So the
# programs themselves must name their loader and libraries, which a wrapper script could not do.
libraries=$folder/files/usr/lib/x86_64-linux-gnu
adopt() {
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$1"
    patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$1"
    mv "$1" "$folder/$2"
}
# These name the system's folder, which would override the programs' own.
find "$libraries" -type f -name 'libpulse*.so*' -exec patchelf --remove-rpath {} \;
adopt "$(find "$folder/files" -type f -size +10M -name '*release*')" template
adopt "$folder/files/usr/bin/godot" godot
