import { createRequire } from 'node:module';
import { Failure, messageOf } from './failure.js';

/**
 * Loads a dependency, or one file of it, at the moment that it is needed. This keeps start-up short:
 * an `import` would load it in any case, and would first scan a CommonJS package for its exports.
 */
export const loadNow: <Module>(name: string) => Module = createRequire(import.meta.url);

/** Loads an optional dependency, which has no build for some machines, or refuses the feature that needs it. */
export function loadOptional<Module>(name: string, feature: string): Module {
  try {
    return loadNow(name);
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new Failure(
      `${feature} needs the optional package ${name}, which is missing or does not run here (${cause}).`,
      'Install again with optional packages, on a machine that it supports. All else works without it.',
    );
  }
}
