import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf } from '../base/failure.js';
import { printable, quoted } from '../base/text.js';
import { endsWithin } from './deadline.js';
import { BaseLine, type Line } from './line.js';
import { type Exit, Program, type WindowSize } from './program.js';

/**
 * Until a program has set up its terminal, what is typed is echoed, edited, and read later in one
 * burst, which irssi takes for a paste. So packets wait this long after its first output.
 * That is also time enough to learn that the output was the shell's complaint, and the shell has exited.
 */
const SETTLE_MS = 500;
/** Some programs, such as `write`, start without a word. */
const SILENT_START_MS = 1000;

/** The program's window until the terminal is drawn, and always in a headless run. */
const USUAL_SIZE: WindowSize = { columns: 80, rows: 24 };

/** The shell's exit codes for a command that it could not start. */
const SHELL_ERRORS: Readonly<Record<number, string>> = {
  126: 'it is not a program that you may run',
  127: 'there is no such program',
};

/** Runs the user's command through the shell, in a pty. Throws a Failure if it cannot be started. */
export async function execLine(command: string): Promise<Line> {
  const line = new ExecLine(command);
  await line.reopen();
  if (line.startError === undefined) return line;
  throw new Failure(`Cannot run ${quoted(command)}: ${line.startError}.`, 'Check the command in a shell.');
}

class ExecLine extends BaseLine {
  startError: string | undefined;
  private running = false;
  private size = USUAL_SIZE;
  private program: Program | undefined;

  constructor(private readonly command: string) {
    super(printable(command).trim());
  }

  async reopen(): Promise<void> {
    if (this.running || this.closed) return;
    this.running = true;
    this.setTrouble(`Starting ${quoted(this.command)}.`);
    try {
      await this.start();
    } catch (error) {
      this.running = false;
      if (error instanceof Failure) throw error;
      this.startError = messageOf(error);
      this.setTrouble(`Cannot run ${quoted(this.command)}: ${this.startError}.`);
    }
  }

  resize(columns: number, rows: number): void {
    // A terminal of unknown size reports 0 by 0, which a pty refuses.
    this.size = { columns: columns || USUAL_SIZE.columns, rows: rows || USUAL_SIZE.rows };
    this.program?.resize(this.size);
  }

  /** While the program settles, `trouble` holds packets back, but a quick typist loses nothing. */
  protected override get takesWrites(): boolean {
    return this.program !== undefined && !this.closed;
  }

  protected send(bytes: Buffer): void {
    this.program?.send(bytes);
  }

  protected async release(): Promise<void> {
    await this.program?.stop();
  }

  private async start(): Promise<void> {
    let heard = () => {};
    const settled = new Promise<void>((resolve) => {
      heard = resolve;
    }).then(() => sleep(SETTLE_MS));
    const program = await Program.start(this.command, this.size, (bytes) => {
      heard();
      this.receive(bytes);
    });
    if (this.closed) return program.stop();
    this.program = program;
    const ended = program.exited.then((exit) => this.ended(exit));
    await endsWithin(SILENT_START_MS, Promise.race([settled, ended]));
    if (this.program === program) this.setTrouble(undefined);
  }

  private ended({ code, signal }: Exit): void {
    this.running = false;
    this.program = undefined;
    this.startError = SHELL_ERRORS[code];
    const how = signal ? `was ended by ${signal}` : `exited${code === 0 ? '' : ` with code ${code}`}`;
    const time = new Date().toTimeString().slice(0, 'hh:mm'.length);
    this.setTrouble(`${quoted(this.command)} ${how} at ${time}. Run it again to go on.`);
  }
}
