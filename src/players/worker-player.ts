import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';
import { messageOf } from '../base/failure.js';
import type { View } from '../games/game.js';
import type { Budget } from './budget.js';
import { Forfeit, type Level, type RemotePlayer } from './player.js';
import { startThread } from './thread.js';

export interface WorkerConfig {
  readonly game: string;
  readonly source: { readonly level: Level } | { readonly path: string };
  readonly seed: number;
  readonly budget: Budget;
}

export type WorkerData = WorkerConfig & { readonly port: MessagePort };

export interface Task<V extends View> {
  readonly task: 'setUp' | 'move';
  readonly view: V;
  readonly limitMs?: number | undefined;
}

export type Answer = { readonly value: unknown } | { readonly error: string };

const MAX_HEAP_MB = 512;
/** Enough for any debugging output between two answers. Each write counts as at least one line. */
const MAX_OUTPUT_BYTES = 1024 * 1024;
const LINE_BYTES = 80;

/** A player in a thread of its own, which starts when it is first asked, and again after it has failed. */
export class WorkerPlayer<V extends View> implements RemotePlayer<V> {
  private thread: { readonly worker: Worker; readonly port: MessagePort } | undefined;
  private asked: { resolve(value: unknown): void; reject(forfeit: Forfeit): void } | undefined;
  private outputBytes = 0;

  constructor(private readonly config: WorkerConfig) {}

  setUp(view: V): Promise<unknown> {
    return this.ask({ task: 'setUp', view });
  }

  move(view: V, limitMs?: number): Promise<unknown> {
    return this.ask({ task: 'move', view, limitMs });
  }

  close(): void {
    this.thread?.port.close();
    void this.thread?.worker.terminate();
    this.thread = undefined;
  }

  private ask(task: Task<V>): Promise<unknown> {
    this.thread ??= this.start();
    this.thread.port.postMessage(task);
    this.outputBytes = 0;
    return new Promise((resolve, reject) => {
      this.asked = { resolve, reject };
    });
  }

  private start(): { worker: Worker; port: MessagePort } {
    const { port1: port, port2 } = new MessageChannel();
    const worker = startThread('worker-thread', {
      workerData: { ...this.config, port: port2 } satisfies WorkerData,
      transferList: [port2],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
      // What it prints would spoil the screen.
      stdout: true,
      stderr: true,
    });
    const fail = (cause: string) => {
      if (this.thread?.worker !== worker) return;
      this.close();
      this.asked?.reject(new Forfeit(cause));
    };
    const countOutput = (bytes: number) => {
      this.outputBytes += Math.max(bytes, LINE_BYTES);
      if (this.outputBytes > MAX_OUTPUT_BYTES) fail('floods its output.');
    };
    for (const stream of [worker.stdout, worker.stderr])
      stream.on('data', (bytes: Buffer) => countOutput(bytes.length));
    worker.on('message', () => countOutput(0));
    worker.on('error', (error) => fail(`failed: ${messageOf(error)}`));
    worker.on('exit', (code) => fail(`ended with exit code ${code}.`));
    port.on('message', (answer: Answer) => {
      if ('error' in answer) this.asked?.reject(new Forfeit(`failed: ${answer.error}`));
      else this.asked?.resolve(answer.value);
    });
    return { worker, port };
  }
}
