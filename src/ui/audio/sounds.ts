import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Alternatives, type Invocation } from './alternatives.js';
import { Backlog } from './backlog.js';
import { type SoundName, synthesize } from './synthesis.js';

/** Room for a strike and the end of the game that it brings. */
const MAX_WAITING = 2;
/** Twice the longest sound, and time for a sound server to wake. */
const PLAYING_LIMIT_MS = 5000;

/** Plays the game's sounds through the system's player, or else rings the bell. */
export class Sounds {
  private readonly players = new Alternatives(PLAYING_LIMIT_MS);
  private readonly backlog = new Backlog<SoundName>(MAX_WAITING, (name) => this.perform(name));
  private readonly written = new Set<SoundName>();
  private folder: string | undefined;
  private closed = false;

  constructor(private readonly bell: () => void) {}

  /** Never blocks or throws. */
  play(name: SoundName): void {
    // A click that comes late belongs to nothing.
    if (!this.closed && !(name === 'click' && this.backlog.busy)) this.backlog.add(name);
  }

  close(): void {
    this.closed = true;
    this.backlog.clear();
    this.players.stop();
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  private async perform(name: SoundName): Promise<void> {
    const file = this.fileOf(name);
    const played = file !== undefined && (await this.players.run(playersOf(file)));
    if (!played && name !== 'click' && !this.closed) this.bell();
  }

  /** A file, because not every player reads a pipe. Undefined where there is nowhere to write. */
  private fileOf(name: SoundName): string | undefined {
    try {
      this.folder ??= mkdtempSync(join(tmpdir(), 'stratego-sounds-'));
      const file = join(this.folder, `${name}.wav`);
      if (!this.written.has(name)) writeFileSync(file, synthesize(name));
      this.written.add(name);
      return file;
    } catch {
      return undefined;
    }
  }
}

function playersOf(file: string): Invocation[] {
  if (process.platform === 'win32') {
    const script = '(New-Object Media.SoundPlayer $env:STRATEGO_SOUND).PlaySync()';
    return [
      { program: 'powershell', args: ['-NoProfile', '-Command', script], env: { STRATEGO_SOUND: file } },
    ];
  }
  return ['afplay', 'pw-play', 'paplay', 'aplay', 'play'].map((program) => ({ program, args: [file] }));
}
