#!/bin/sh
# in-wine.sh DIR COMMAND: runs a shell command in DIR, where Wine's COM9 is wired to the pty DIR/far.
# Wine maps COM1 and up to the machine's own ports. So this runs, as root, with a private /dev that has
# none and a private loopback, and puts the mapping in the registry before Wine first starts.
set -eu
if [ -z "${WINE_SANDBOX:-}" ]; then WINE_SANDBOX=1 exec unshare --mount --net sh "$0" "$@"; fi
cd "$1"
mkdir -p dev
mount -t tmpfs dev dev
mkdir dev/pts dev/shm
for name in null zero random urandom; do
  touch dev/$name
  mount --bind /dev/$name dev/$name
done
mount -t devpts -o newinstance,ptmxmode=666 pts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
mount --rbind dev /dev
ip link set lo up

export WINEPREFIX="$PWD/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LANG=C.UTF-8
socat pty,raw,echo=0,link=near pty,raw,echo=0,link=far &
cable=$!
trap 'wineserver -k || true; kill $cable 2>/dev/null' EXIT
trap exit TERM INT
until [ -e far ]; do sleep 0.1; done
if [ ! -d prefix ]; then
  mkdir prefix
  printf 'WINE REGISTRY Version 2\n#arch=win64\n\n[Software\\\\Wine\\\\Ports] 1\n"COM9"="%s"\n' "$PWD/near" >prefix/system.reg
  wineboot --init
  wine winecfg -v win10
  wineserver -w
fi
wineserver -p
wine cmd /c exit </dev/null >/dev/null 2>&1
links=$(find prefix/dosdevices \( -name 'com*' -o -name 'lpt*' \) -printf '%f %l\n')
if [ "$links" != "com9 $PWD/near" ]; then
  echo "Unexpected ports: $links" >&2
  exit 1
fi
sh -c "$2"
