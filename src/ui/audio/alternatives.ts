import { spawn } from 'node:child_process';

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** System programs that do the same job, of which any may be missing or broken. */
export class Alternatives {
  private readonly missing = new Set<string>();
  private readonly stopper = new AbortController();
  private lastWorking: string | undefined;

  constructor(private readonly limitMs: number) {}

  /** Tries each until one succeeds, the last to succeed first. Resolves to false if none did. */
  async run(invocations: readonly Invocation[]): Promise<boolean> {
    const rank = ({ program }: Invocation) => (program === this.lastWorking ? 0 : 1);
    for (const invocation of invocations.toSorted((a, b) => rank(a) - rank(b))) {
      if (this.stopper.signal.aborted || this.missing.has(invocation.program)) continue;
      if (await this.succeeds(invocation)) {
        this.lastWorking = invocation.program;
        return true;
      }
    }
    return false;
  }

  /** Ends the program that is running, and starts no other. */
  stop(): void {
    this.stopper.abort();
  }

  private succeeds({ program, args, input, env }: Invocation): Promise<boolean> {
    return new Promise((resolve) => {
      const child = spawn(program, args, {
        stdio: ['pipe', 'ignore', 'ignore'],
        env: { ...process.env, ...env },
        signal: this.stopper.signal,
        killSignal: 'SIGKILL',
        windowsHide: true,
      });
      // Not spawn's own timeout, whose timer outlives a program that never started.
      const timer = setTimeout(() => child.kill('SIGKILL'), this.limitMs);
      child.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'ENOENT') this.missing.add(program);
      });
      child.on('close', (code) => {
        clearTimeout(timer);
        resolve(code === 0);
      });
      // A program that ends without reading breaks the pipe. Its exit code tells the rest.
      child.stdin.on('error', () => {}).end(input);
    });
  }
}
