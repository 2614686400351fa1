import { Worker, type WorkerOptions } from 'node:worker_threads';

/**
 * Starts a module of this name from the one file that bin/bundle.mjs makes of it. That file is read in one
 * step. Modules are not, and Node never closes those that a thread is loading when it is terminated.
 */
export function startThread(name: `${string}-thread`, options: WorkerOptions): Worker {
  return new Worker(new URL(`../../dist/${name}.cjs`, import.meta.url), options);
}
