import { constants } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { printable } from '../../base/text.js';
import { withHome } from '../../store/files.js';
import { Alternatives } from './alternatives.js';
import { Backlog } from './backlog.js';
import { parseVoice, speakers } from './voice.js';

/** A voice that falls further behind than this skips the oldest messages. */
const MAX_WAITING_SPOKEN = 4;
/** A file keeps up with any chat, so this is reached only when a device stalls. */
const MAX_WAITING_WRITTEN = 256;
const MAX_SPOKEN_CHARS = 400;
const SPEAKING_LIMIT_MS = 60_000;

/** A pipe with no reader fails at once instead of waiting, and a terminal does not become ours. */
const APPEND =
  constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK | constants.O_NOCTTY;

/** Speaks messages, or writes them down, as line 7 of the prefs says. */
export class Speech {
  private readonly voices: Alternatives | undefined;
  private readonly backlog: Backlog<string> | undefined;
  private closed = false;

  constructor(device: string) {
    const parameters = /^SPEAK:(.*)/i.exec(device)?.[1];
    if (parameters !== undefined) {
      const voice = parseVoice(parameters);
      this.voices = new Alternatives(SPEAKING_LIMIT_MS);
      this.backlog = new Backlog(MAX_WAITING_SPOKEN, async (text) => {
        await this.voices?.run(speakers(text.slice(0, MAX_SPOKEN_CHARS), voice));
      });
    } else if (!/^NIL:/i.test(device)) {
      const path = withHome(device);
      this.backlog = new Backlog(MAX_WAITING_WRITTEN, (text) =>
        appendFile(path, `${text}\n`, { flag: APPEND, mode: 0o600 }),
      );
    }
  }

  /** Never blocks or throws. */
  say(text: string): void {
    const plain = printable(text).trim();
    if (plain !== '' && !this.closed) this.backlog?.add(plain);
  }

  /** Cuts a voice short. Resolves when a file has been given all that was said. */
  async close(): Promise<void> {
    this.closed = true;
    this.voices?.stop();
    await this.backlog?.finished();
  }
}
