import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';
import { messageOf } from '../base/failure.js';
import type { View } from '../games/game.js';
import type { Budget } from './budget.js';
import type { Level } from './level.js';
import { Forfeit } from './player.js';
import type { Outsider } from './roster.js';
import { STARTING_FACTOR } from './roster.js';
import { startThread } from './thread.js';

export interface Tenancy {
  readonly game: string;
  readonly source: { readonly level: Level } | { readonly path: string };
  readonly seed: number;
  readonly budget: Budget;
}

export interface TenantData extends Tenancy {
  readonly port: MessagePort;
}

export interface Task<V extends View> {
  readonly id: number;
  readonly task: 'setUp' | 'move';
  readonly view: V;
}

export type Answer =
  { readonly id: number; readonly value: unknown } | { readonly id: number; readonly error: string };

const MAX_HEAP_MB = 512;
/** Room for any amount of honest debugging between two answers. Each write counts as at least a line. */
const MAX_OUTPUT_BYTES = 1024 * 1024;
const LINE_BYTES = 80;

/** A player in a thread of its own, which starts when it is first asked, and again after it has failed. */
export class Tenant<V extends View> implements Outsider<V> {
  private thread: { readonly worker: Worker; readonly port: MessagePort } | undefined;
  private readonly waiting = new Map<number, (answer: { value: unknown } | Forfeit) => void>();
  private asked = 0;
  private outputBytes = 0;

  /** Without `patienceMs`, it may take as long as it likes. */
  constructor(
    private readonly tenancy: Tenancy,
    private readonly patienceMs?: number,
  ) {}

  setUp(view: V): Promise<unknown> {
    return this.ask('setUp', view);
  }

  move(view: V): Promise<unknown> {
    return this.ask('move', view);
  }

  close(): void {
    this.evict('was dismissed.');
  }

  private ask(task: Task<V>['task'], view: V): Promise<unknown> {
    const limitMs = this.patienceMs && this.patienceMs * (this.thread ? 1 : STARTING_FACTOR);
    this.thread ??= this.start();
    const { port } = this.thread;
    const id = this.asked++;
    this.outputBytes = 0;
    port.postMessage({ id, task, view } satisfies Task<V>);
    const timer =
      limitMs && setTimeout(() => this.evict(`did not answer within ${limitMs / 1000} seconds.`), limitMs);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, (answer) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (answer instanceof Forfeit) reject(answer);
        else resolve(answer.value);
      });
    });
  }

  private start(): { worker: Worker; port: MessagePort } {
    const { port1: port, port2 } = new MessageChannel();
    const worker = startThread(new URL('./worker-thread.js', import.meta.url), {
      workerData: { ...this.tenancy, port: port2 } satisfies TenantData,
      transferList: [port2],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
      // What it prints would spoil the screen.
      stdout: true,
      stderr: true,
    });
    const fail = (trouble: string) => this.thread?.worker === worker && this.evict(trouble);
    const heard = (bytes: number) => {
      this.outputBytes += Math.max(bytes, LINE_BYTES);
      if (this.outputBytes > MAX_OUTPUT_BYTES) fail('floods its output.');
    };
    for (const stream of [worker.stdout, worker.stderr])
      stream.on('data', (bytes: Buffer) => heard(bytes.length));
    worker.on('message', () => heard(0));
    worker.on('error', (error) => fail(`failed: ${messageOf(error)}`));
    worker.on('exit', (code) => fail(`ended with exit code ${code}.`));
    port.on('message', (answer: Answer | undefined) => {
      const settle = answer && this.waiting.get(answer.id);
      if (settle) settle('error' in answer ? new Forfeit(`failed: ${answer.error}`) : answer);
      else heard(0);
    });
    return { worker, port };
  }

  private evict(trouble: string): void {
    this.thread?.port.close();
    void this.thread?.worker.terminate();
    this.thread = undefined;
    for (const settle of this.waiting.values()) settle(new Forfeit(trouble));
  }
}
