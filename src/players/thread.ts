import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts one of our modules, named by its `.js` URL, as a thread. */
export function startThread(module: URL, options: WorkerOptions): Worker {
  if (!import.meta.url.endsWith('.ts')) return new Worker(module, options);
  // We are running from source, as the tests do. A thread does not inherit their compiler.
  const source = JSON.stringify(module.href.replace(/\.js$/, '.ts'));
  const loader = `import('tsx/esm/api').then(({ register }) => {
    const unregister = register();
    return import(${source}).then(unregister);
  });`;
  return new Worker(loader, { ...options, eval: true, execArgv: [] });
}
