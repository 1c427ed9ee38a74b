#!/bin/sh
# Installs the programs that build and run the emulated Pi.
set -eu
missing=""
for package in qemu-system-arm qemu-utils gcc-aarch64-linux-gnu device-tree-compiler kmod cpio \
    e2fsprogs dosfstools exfatprogs mtools fdisk fakeroot apt-utils debian-archive-keyring git; do
    dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
# The mirror is read from apt's lists, which a fresh machine may not have fetched.
[ -n "$missing" ] || [ -z "$(apt-get indextargets 'Label: Debian')" ] || exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
