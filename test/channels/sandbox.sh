#!/bin/sh
# Runs a command on a make-believe host with users, talkd and an IRC server. Its network is
# loopback alone, its changes to /etc and /run are private, and its processes end with the command.
set -eu

if [ "${STRATEGO_SANDBOX:-}" != inside ]; then
  if [ "$(id -u)" != 0 ]; then
    echo 'The channel tests make users in private namespaces. Run them as root, on Linux.' >&2
    exit 1
  fi
  for program in ip write talk inetd in.ntalkd ngircd irc irssi; do
    command -v "$program" >/dev/null && continue
    echo "The channel tests need $program. See .ci/run for the Debian packages." >&2
    exit 1
  done
  export STRATEGO_SANDBOX=inside
  exec unshare --net --mount --uts --pid --mount-proc --kill-child sh "$0" "$@"
fi

hostname localhost
ip link set lo up
mount -t tmpfs -o mode=755 tmpfs /run
touch /run/utmp

# The tests add their users to this copy.
cp /etc/passwd /run/passwd
mount --bind /run/passwd /etc/passwd
echo '127.0.0.1 localhost' >/run/hosts
mount --bind /run/hosts /etc/hosts

echo "127.0.0.1:ntalk dgram udp4 wait root $(command -v in.ntalkd) in.ntalkd" >/run/inetd.conf
inetd /run/inetd.conf

cat >/run/ngircd.conf <<CONF
[Global]
Name = irc.localhost
Info = Channel tests
Listen = 127.0.0.1
MotdPhrase = Welcome
[Limits]
MaxConnectionsIP = 0
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = /run
CONF
ngircd --config /run/ngircd.conf

"$@"
