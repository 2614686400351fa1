import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { messageOf } from '../../base/failure.js';
import { OK, type Result, refusals } from '../../base/result.js';
import { printable } from '../../base/text.js';
import type { Placement, Ruleset, Setup } from '../../games/game.js';
import type { Move } from '../../games/grid.js';
import { RULE_TITLES } from '../../games/stratego/rules.js';
import { parseSetupRow, SETUP_ROWS, UCC_VARIANT } from '../../games/stratego/ucc.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { Forfeit, type RemotePlayer, STARTUP_FACTOR } from '../player.js';
import {
  makeBoardRows,
  makeFirstLine,
  makeMove,
  makeOutcome,
  parseReportedMove,
  QUIT,
  START,
  SURRENDER,
} from './protocol.js';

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

  async readLine(timeoutMs: number): Promise<string> {
    const timer = setTimeout(
      () => this.abandon(`did not answer within ${timeoutMs / 1000} seconds.`),
      timeoutMs,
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

/** A program that speaks the UCC protocol, with us as its referee. Each game starts it anew. */
export class Entrant implements RemotePlayer<StrategoView> {
  private program: Subprocess | undefined;
  /** The ply at which it should next be asked, and its last move in its own words. */
  private due = 0;
  private said: string | undefined;

  constructor(
    private readonly command: string,
    private readonly timeoutMs: number,
  ) {}

  checkRuleset(ruleset: Ruleset<StrategoView>): Result {
    return checkSupported(ruleset.preview('red', { pieces: [] }));
  }

  async setUp(view: StrategoView): Promise<Setup> {
    const { variant, color } = view;
    const supported = checkSupported(view);
    if (!supported.ok) throw new Forfeit(supported.reason);
    this.close();
    const program = new Subprocess(this.command);
    this.program = program;
    this.due = color === 'red' ? 0 : 1;
    this.said = undefined;
    program.write([makeFirstLine(variant, color)]);
    const pieces: Placement[] = [];
    for (let row = 0; row < SETUP_ROWS; row++) {
      const line = await program.readLine(this.timeoutMs * STARTUP_FACTOR);
      pieces.push(...understood(parseSetupRow(variant, color, row, line)));
    }
    return { pieces };
  }

  async move(view: StrategoView): Promise<Move> {
    const { program, said } = this;
    const { variant, history, plies } = view;
    if (!program || plies !== this.due)
      throw new Forfeit('cannot join a game that it did not set up and play itself.');
    const [own, theirs] = [history[plies - 2], history[plies - 1]];
    program.write([
      ...(own ? [`${said} ${makeOutcome(variant, own)}`] : []),
      theirs ? `${makeMove(variant, theirs)} ${makeOutcome(variant, theirs)}` : START,
      ...makeBoardRows(view),
    ]);
    this.said = (await program.readLine(this.timeoutMs)).trim();
    this.due += 2;
    if (this.said === SURRENDER) throw new Forfeit('surrenders.');
    return understood(parseReportedMove(variant, this.said));
  }

  close(): void {
    this.program?.close(QUIT);
    this.program = undefined;
  }
}

const refuse = refusals({
  'unsupported-variant': `plays only the ${UCC_VARIANT} variant, as the UCC protocol has no other.`,
  'unsupported-rule': `cannot be told of ${RULE_TITLES['defender-occupies']} in the UCC protocol. Turn that rule off.`,
});

function checkSupported({ variant, rules }: StrategoView): Result {
  if (variant.name !== UCC_VARIANT) return refuse('unsupported-variant');
  return rules['defender-occupies'] ? refuse('unsupported-rule') : OK;
}

function understood<T>(answer: Result<T>): T {
  if (!answer.ok) throw new Forfeit(`gave a bad answer: ${answer.reason}`);
  return answer.value;
}
