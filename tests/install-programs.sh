#!/bin/sh
# Installs the Debian programs that tests need, where that takes no password.
# A test whose program is still missing skips, and under CI a skip fails.
PATH="$PATH:/usr/sbin"
missing=""
for pair in chromium:chromium chromium-headless-shell:chromium-headless-shell \
    nats-server:nats-server systemd-analyze:systemd git:git openssl:openssl node:nodejs npm:npm aplay:alsa-utils; do
    command -v "${pair%:*}" >/dev/null || missing="$missing ${pair#*:}"
done
[ -n "$missing" ] || exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo -n"
# shellcheck disable=SC2086
command -v apt-get >/dev/null &&
    $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null ||
    echo "Could not install:$missing. The tests that need them will skip."
