#!/bin/sh
# build-guest.sh DIR: makes DIR/vmlinuz and DIR/initrd from Debian 12's packages, and installs nothing.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/debs"
cd "$1"
if ! ls debs/linux-image-*.deb >/dev/null 2>&1; then
  # Not the -cloud kernel, which has no USB.
  kernel=$(apt-cache depends linux-image-amd64 | sed -n 's/.*Depends: //p' | head -1)
  (cd debs && apt-get download -qq busybox-static "$kernel")
fi

# In the order of loading.
modules='virtio_ring virtio virtio_pci_modern_dev virtio_pci_legacy_dev virtio_pci virtio_console
  netfs fscache 9pnet 9pnet_virtio 9p usb-common usbcore xhci-hcd xhci-pci usbserial ftdi_sio'
# Unpacking the kernel is slow, so it is done again only when this script changes.
if [ ! unpacked/done -nt "$here/build-guest.sh" ]; then
  rm -rf unpacked
  dpkg-deb -x debs/busybox-static*.deb unpacked
  { echo './boot/vmlinuz-*'; printf '*/%s.ko\n' $modules; } >wanted
  dpkg-deb --fsys-tarfile debs/linux-image-*.deb | tar -x -C unpacked --wildcards -T wanted
  touch unpacked/done
fi

rm -rf root
mkdir -p root/busybox root/modules
cp unpacked/boot/vmlinuz-* vmlinuz
cp unpacked/bin/busybox root/busybox
for module in $modules; do
  cp "$(find unpacked -name "$module.ko")" root/modules
  echo "$module"
done >root/modules/order
install "$here/guest-init.sh" root/init
(cd root && find . | cpio -o -H newc -R 0:0 --quiet) >initrd
