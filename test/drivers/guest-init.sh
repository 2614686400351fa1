#!/busybox/busybox sh
# Process 1 of the guest. The host's /usr, its Node and the project are mounted read-only.
/busybox/busybox --install -s /busybox
# Without TZ, the first Date reads all of zoneinfo from the host, which blocks Node for many seconds.
export TZ=UTC PATH=/node:/busybox:/usr/bin HOME=/tmp LANG=C.UTF-8
mkdir -p /proc /sys /dev /tmp /run/lock /usr /node /project /bin /etc
chmod 1777 /tmp /run/lock
chmod 755 /
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
for module in $(cat /modules/order); do insmod "/modules/$module.ko" || exit; done
for share in usr node project; do
  mount -t 9p -o trans=virtio,ro,cache=loose,msize=512000 $share /$share || exit
done
ln -s usr/lib /lib
ln -s usr/lib64 /lib64
ln -s /busybox/sh /bin/sh
# The program runs as an ordinary user, so that permissions count.
echo 'player:x:1000:1000::/tmp:/bin/sh' >/etc/passwd

# Reads one command a line, and answers with its exit code and its output. Both texts are in base64.
until [ -e /dev/hvc0 ]; do sleep 0.1; done
exec 3<>/dev/hvc0
stty raw -echo <&3
echo ready >&3
while read -r line <&3; do
  echo "$line" | base64 -d >/run/command
  sh -e /run/command </dev/null >/run/output 2>&1 3>&-
  echo "$? $(base64 -w0 /run/output)" >&3
  rm /run/output
done
