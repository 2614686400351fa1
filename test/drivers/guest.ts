// A Linux guest in QEMU, with the kernel's own serial drivers and no network.
import { execFileSync, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const IMAGE = join(PROJECT, 'node_modules/.cache/guest');
/** The processor is emulated and may be shared, so the limit is long. Each poll takes time from the guest. */
export const WAIT = { timeout: 300_000, interval: 500 };

/** The 16550A, which is /dev/ttyS1, and two FTDI adapters, whose names are also their serial numbers. */
const PORTS = ['uart', 'ftdi', 'spare'] as const;
type Port = (typeof PORTS)[number];

export class Guest {
  readonly #folder = mkdtempSync(join(tmpdir(), 'stratego-guest-'));
  readonly #qemu;
  readonly #replies;
  #log = '';
  #last: Promise<unknown>;
  #started = 0;

  constructor() {
    execFileSync(fileURLToPath(new URL('build-guest.sh', import.meta.url)), [IMAGE], { stdio: 'pipe' });
    const shares = { usr: '/usr', node: dirname(realpathSync(process.execPath)), project: PROJECT };
    const words = (text: string) => text.trim().split(/\s+/);
    const args = [
      ...words(`--pdeathsig KILL qemu-system-x86_64 -accel tcg -m 1024 -nodefaults -display none -nic none
        -no-reboot -serial file:console -device isa-serial,chardev=uart,index=1 -device qemu-xhci
        -chardev stdio,id=shell,signal=off -device virtio-serial-pci -device virtconsole,chardev=shell
        -qmp unix:qmp,server=on,wait=off`),
      ...['-kernel', join(IMAGE, 'vmlinuz'), '-initrd', join(IMAGE, 'initrd')],
      ...['-append', 'console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests'],
      ...PORTS.flatMap((id) => ['-chardev', `pty,id=${id}`]),
      ...Object.entries(shares).flatMap(([tag, path]) => [
        '-virtfs',
        `local,path=${path},mount_tag=${tag},security_model=none,readonly=on,multidevs=remap`,
      ]),
    ];
    // setpriv ends QEMU even if this process is killed.
    this.#qemu = spawn('setpriv', args, { cwd: this.#folder });
    this.#qemu.stderr.on('data', (text) => (this.#log += text));
    this.#replies = createInterface({ input: this.#qemu.stdout })[Symbol.asyncIterator]();
    this.#last = this.#nextLine(/^ready$/);
  }

  /** Runs shell commands as root, and returns their output. Throws if one fails. */
  async sh(commands: string): Promise<string> {
    const reply = this.#last.then(() => {
      this.#qemu.stdin.write(`${Buffer.from(commands).toString('base64')}\n`);
      return this.#nextLine(/^\d+ /);
    });
    this.#last = reply;
    const [code, encoded] = (await reply).split(' ');
    const output = Buffer.from(encoded, 'base64').toString();
    if (code !== '0') throw new Error(`${commands}\nexited with ${code}: ${output}`);
    return output;
  }

  /** Waits for shell commands to succeed. */
  until(commands: string): Promise<string> {
    return vi.waitFor(() => this.sh(commands), WAIT);
  }

  /** Starts the program as an ordinary user, for the length of the test. */
  async stratego(args: string[]) {
    const home = `/tmp/copy${this.#started++}`;
    await this.sh(`mkdir -m 777 ${home}; cd ${home}; touch stdout stderr
      (set +e; STRATEGO_HOME=${home} /usr/bin/setpriv --reuid 1000 --regid 1000 --clear-groups \\
        node /project/bin/stratego.js ${args.join(' ')} >stdout 2>stderr &
      echo $! >pid; wait $!; echo $? >code) &`);
    const read = (name: string) => this.sh(`cat ${home}/${name}`);
    const exited = async () => ({
      code: Number(await this.until(`grep . ${home}/code`)),
      stdout: await read('stdout'),
      stderr: await read('stderr'),
    });
    const kill = (signal = 'KILL') =>
      this.sh(`cd ${home}; [ -e code ] || kill -${signal} $(cat pid) || true`).then(exited);
    onTestFinished(async () => void (await kill()));
    /** Waits until the last line of its log that is about the port has this text. */
    const says = (text: string) =>
      vi.waitFor(async () => expect((await read('stderr')).match(/^tty.*/gm)?.at(-1)).toContain(text), WAIT);
    return { says, exited, kill };
  }

  /** The pty on the host that is wired to a port of the guest. */
  farEnd(port: Port): string {
    return new RegExp(`redirected to (\\S+) \\(label ${port}\\)`).exec(this.#log)[1];
  }

  /** Returns the adapter's path once the guest has named it. Only root may open it yet. */
  async plug(id: Port): Promise<string> {
    await this.#qmp('device_add', {
      driver: 'usb-serial',
      id,
      chardev: id,
      serial: id,
      'always-plugged': true,
    });
    const path = await this.until(`serial=$(grep -lx ${id} /sys/bus/usb/devices/*/serial)
      ls /dev/$(basename $(dirname $serial)/*/ttyUSB*)`);
    return path.trim();
  }

  unplug(id: Port): Promise<void> {
    return this.#qmp('device_del', { id });
  }

  async close(): Promise<void> {
    if (this.#qemu.kill('SIGKILL')) await once(this.#qemu, 'exit');
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #nextLine(wanted: RegExp): Promise<string> {
    for (let line = await this.#replies.next(); !line.done; line = await this.#replies.next()) {
      if (wanted.test(line.value)) return line.value;
      this.#log += `${line.value}\n`;
    }
    const console = readFileSync(join(this.#folder, 'console'), { flag: 'a+' });
    throw new Error(`QEMU ended. See .ci/run for the Debian packages.\n${this.#log}${console}`);
  }

  async #qmp(execute: string, args: object): Promise<void> {
    const socket = connect(join(this.#folder, 'qmp'));
    socket.write(JSON.stringify({ execute: 'qmp_capabilities' }));
    socket.write(JSON.stringify({ execute, arguments: args, id: 1 }));
    for await (const [line] of on(createInterface({ input: socket }), 'line')) {
      const { id, error } = JSON.parse(line);
      if (id !== 1) continue;
      socket.destroy();
      if (error) throw new Error(error.desc);
      return;
    }
  }
}
