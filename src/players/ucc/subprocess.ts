import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { messageOf } from '../../base/failure.js';
import { printable } from '../../base/text.js';
import { Forfeit } from '../player.js';

/** Far more than a set-up, the longest answer. */
const MAX_UNREAD_CHARS = 4096;
/** Room for any amount of honest debugging between two answers. */
const MAX_STDERR_BYTES = 4 * 1024 * 1024;
const LAST_WORDS_CHARS = 160;
/** Time for a program to act on its last line. */
const FAREWELL_MS = 200;

/** Another program as a partner in a conversation of lines. Whatever it does wrong is a Forfeit. */
export class Subprocess {
  private readonly child: ChildProcessWithoutNullStreams;
  private unread = '';
  private lastWords = '';
  private stderrBytes = 0;
  private trouble: string | undefined;
  private killed = false;
  private wake: (() => void) | undefined;

  constructor(command: string) {
    // A process group of its own lets us end whatever the shell has started.
    this.child = spawn(command, { shell: true, detached: process.platform !== 'win32' });
    const { stdin, stdout, stderr } = this.child;
    process.setMaxListeners(process.getMaxListeners() + 1).once('exit', this.kill);
    stdin.on('error', () => {});
    stdout.setEncoding('latin1').on('data', (text: string) => {
      this.unread += text;
      if (this.unread.length > MAX_UNREAD_CHARS) this.abandon('floods its output.');
      this.wake?.();
    });
    stderr.on('data', (bytes: Buffer) => {
      this.stderrBytes += bytes.length;
      this.lastWords = (this.lastWords + bytes.subarray(-LAST_WORDS_CHARS)).slice(-LAST_WORDS_CHARS);
      if (this.stderrBytes > MAX_STDERR_BYTES) this.abandon('floods its error output.');
    });
    this.child.on('error', (error) => this.abandon(`cannot be started: ${messageOf(error)}.`));
    this.child.on('close', (code, signal) => {
      const said = printable(this.lastWords.trim().split('\n').at(-1) ?? '');
      this.trouble ??= `ended with ${signal ?? `exit code ${code}`}${said ? `: ${said}` : '.'}`;
      this.kill();
      process.off('exit', this.kill).setMaxListeners(process.getMaxListeners() - 1);
      this.wake?.();
    });
  }

  write(lines: readonly string[]): void {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  async readLine(patienceMs: number): Promise<string> {
    const timer = setTimeout(
      () => this.abandon(`did not answer within ${patienceMs / 1000} seconds.`),
      patienceMs,
    );
    while (!this.unread.includes('\n') && this.trouble === undefined) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    clearTimeout(timer);
    const end = this.unread.indexOf('\n');
    if (end < 0) throw new Forfeit(this.trouble);
    const line = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    this.stderrBytes = 0;
    return line;
  }

  close(lastLine: string): void {
    this.child.stdin.end(`${lastLine}\n`);
    this.trouble ??= 'was dismissed.';
    this.wake?.();
    setTimeout(this.kill, FAREWELL_MS).unref();
  }

  private abandon(trouble: string): void {
    this.trouble ??= trouble;
    this.unread = '';
    this.kill();
    this.wake?.();
  }

  private readonly kill = (): void => {
    const { child } = this;
    if (this.killed || child.pid === undefined) return;
    this.killed = true;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has already gone, or this is Windows, which has none.
      child.kill('SIGKILL');
    }
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  };
}
