import { createRequire } from 'node:module';

/**
 * Loads a dependency, or one file of it, at the moment that it is needed. This keeps start-up short:
 * an `import` would load it in any case, and would first scan a CommonJS package for its exports.
 */
export const loadNow: <Module>(name: string) => Module = createRequire(import.meta.url);
