import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { messageOf } from '../../base/failure.js';
import { OK, type Result, refusals } from '../../base/result.js';
import { printable } from '../../base/text.js';
import type { Placement, Ruleset, Setup } from '../../games/game.js';
import type { Move } from '../../games/grid.js';
import { RULE_TITLES } from '../../games/stratego/rules.js';
import { parseSetupRow, SETUP_ROWS, UCC_VARIANT } from '../../games/stratego/ucc.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { Forfeit, type RemotePlayer } from '../player.js';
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
/** Enough for any debugging output between two answers. */
const MAX_STDERR_BYTES = 4 * 1024 * 1024;
const STDERR_TAIL_CHARS = 160;
/** How long a program has to exit after its last line, before it is killed. */
const EXIT_GRACE_MS = 200;

/** A program that speaks the UCC protocol, with us as its referee. Each game starts it anew. */
export class UccProgram implements RemotePlayer<StrategoView> {
  private program: Subprocess | undefined;
  /** The ply at which it should next be asked, and its last move as it wrote it. */
  private nextPly = 0;
  private lastMove: string | undefined;

  constructor(private readonly command: string) {}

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
    this.nextPly = color === 'red' ? 0 : 1;
    this.lastMove = undefined;
    program.write([makeFirstLine(variant, color)]);
    const pieces: Placement[] = [];
    for (let row = 0; row < SETUP_ROWS; row++) {
      pieces.push(...orForfeit(parseSetupRow(variant, color, row, await program.readLine())));
    }
    return { pieces };
  }

  async move(view: StrategoView): Promise<Move> {
    const { program, lastMove } = this;
    const { variant, history, plies } = view;
    if (!program || plies !== this.nextPly)
      throw new Forfeit('cannot join a game that it did not set up and play itself.');
    const [own, theirs] = [history[plies - 2], history[plies - 1]];
    program.write([
      ...(own ? [`${lastMove} ${makeOutcome(variant, own)}`] : []),
      theirs ? `${makeMove(variant, theirs)} ${makeOutcome(variant, theirs)}` : START,
      ...makeBoardRows(view),
    ]);
    this.lastMove = (await program.readLine()).trim();
    this.nextPly += 2;
    if (this.lastMove === SURRENDER) throw new Forfeit('surrenders.');
    return orForfeit(parseReportedMove(variant, this.lastMove));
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

function orForfeit<T>(answer: Result<T>): T {
  if (!answer.ok) throw new Forfeit(`gave a bad answer: ${answer.reason}`);
  return answer.value;
}

/** A child process that exchanges lines of text. A crash or a flood is thrown as a Forfeit. */
class Subprocess {
  private readonly child: ChildProcessWithoutNullStreams;
  private unread = '';
  private stderrTail = '';
  private stderrBytes = 0;
  private failure: string | undefined;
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
      if (this.unread.length > MAX_UNREAD_CHARS) this.fail('floods its output.');
      this.wake?.();
    });
    stderr.on('data', (bytes: Buffer) => {
      this.stderrBytes += bytes.length;
      this.stderrTail = (this.stderrTail + bytes.subarray(-STDERR_TAIL_CHARS)).slice(-STDERR_TAIL_CHARS);
      if (this.stderrBytes > MAX_STDERR_BYTES) this.fail('floods its error output.');
    });
    this.child.on('error', (error) => this.fail(`cannot be started: ${messageOf(error)}.`));
    this.child.on('close', (code, signal) => {
      const last = printable(this.stderrTail.trim().split('\n').at(-1) ?? '');
      this.failure ??= `ended with ${signal ?? `exit code ${code}`}${last ? `: ${last}` : '.'}`;
      this.kill();
      process.off('exit', this.kill).setMaxListeners(process.getMaxListeners() - 1);
      this.wake?.();
    });
  }

  write(lines: readonly string[]): void {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  async readLine(): Promise<string> {
    while (!this.unread.includes('\n') && this.failure === undefined) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const end = this.unread.indexOf('\n');
    if (end < 0) throw new Forfeit(this.failure);
    const line = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    this.stderrBytes = 0;
    return line;
  }

  close(lastLine: string): void {
    this.child.stdin.end(`${lastLine}\n`);
    setTimeout(this.kill, EXIT_GRACE_MS).unref();
  }

  private fail(failure: string): void {
    this.failure ??= failure;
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
