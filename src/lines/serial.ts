import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '../base/text.js';
import type { Line } from './line.js';
import { BaseLine } from './line.js';
import { SerialDevice } from './serial-device.js';
import { describeSettings, fromWire, type SerialSettings, toWire } from './serial-settings.js';

const REOPEN_MS = 500;

/** Throws a Failure if the port cannot be opened. From then on, it is reopened whenever it is lost. */
export async function openSerialLine(path: string, settings: SerialSettings): Promise<Line> {
  return new SerialLine(path, settings, await SerialDevice.open(path, settings));
}

class SerialLine extends BaseLine {
  private readonly running: Promise<void>;

  constructor(
    private readonly path: string,
    private readonly settings: SerialSettings,
    private device: SerialDevice | undefined,
  ) {
    super(`${nameOf(path)} ${describeSettings(settings)}`);
    this.running = this.run();
  }

  async dropDtr(): Promise<boolean> {
    return this.device?.dropDtr() ?? false;
  }

  async drain(): Promise<void> {
    await this.device?.drain();
  }

  protected send(bytes: Buffer): void {
    this.device?.send(toWire(bytes, this.settings));
  }

  protected async release(): Promise<void> {
    await (this.device?.close() ?? this.running);
  }

  private async run(): Promise<void> {
    while (this.device) {
      const bytes = await this.device.read();
      if (bytes) this.receive(fromWire(bytes, this.settings));
      else if (this.closed) return;
      else await this.replace(this.device);
    }
  }

  private async replace(lost: SerialDevice): Promise<void> {
    this.device = undefined;
    this.setTrouble(`${nameOf(this.path)} is unplugged. Plug it in again.`);
    // While it is held open, an adapter that returns is given another name.
    await lost.close();
    while (!this.closed && !this.device) {
      await sleep(REOPEN_MS);
      const device = await SerialDevice.open(this.path, this.settings).catch(() => undefined);
      if (this.closed) await device?.close();
      else this.device = device;
    }
    this.setTrouble(undefined);
  }
}

/** "ttyUSB0", and "pts/3" where the last part alone would say nothing. */
function nameOf(path: string): string {
  return printable(path.startsWith('/dev/pts/') ? path.slice('/dev/'.length) : basename(path));
}
