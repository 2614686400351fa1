// The release and today's code, each as a user has it: a command and a package.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject, onTestFinished, test } from 'vitest';
import { Cable, startProcess } from '../support/cable.js';
import { Screen, scratch } from '../support/screen.js';

class Version {
  readonly bin: string;

  constructor(
    readonly name: string,
    readonly folder: string,
  ) {
    this.bin = join(folder, 'bin/stratego.js');
  }

  /** Runs the command with no screen. The words are split at spaces; a list is passed as it is. */
  run(words: string | string[], home = scratch(), env = {}) {
    const options = { cwd: home, env: { STRATEGO_HOME: home, ...env } };
    const child = startProcess(process.execPath, [this.bin, ...argumentsOf(words)], options);
    onTestFinished(async () => void (await child.kill()));
    return child;
  }

  json(words: string | string[], home = scratch(), env = {}) {
    return jsonOf(this.run(words, home, env));
  }

  screen(words: string | string[], home = scratch(), env = {}) {
    return new Screen(argumentsOf(words), { bin: this.bin, home, env });
  }
}

function argumentsOf(words: string | string[]) {
  return Array.isArray(words) ? words : words.split(' ').filter(Boolean);
}

const releaseFolder = inject('releaseFolder');

export const release = new Version('the release', releaseFolder ?? '');
export const today = new Version('today', fileURLToPath(new URL('../..', import.meta.url)));

/** A test that is skipped where the release cannot be built. */
export const it = test.skipIf(!releaseFolder);

/** For `expect.poll`. */
export const PATIENTLY = { timeout: 60_000, interval: 20 };

export function cable(options = {}) {
  const made = new Cable(options);
  onTestFinished(() => made.close());
  return made;
}

/** What a command printed, once it has ended well. */
export async function jsonOf(child) {
  const { code, stdout, stderr } = await child.exited;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Matches whatever has the same fields with values of the same types, and perhaps more fields. */
export function shapeOf(value) {
  if (value === null) return null;
  if (Array.isArray(value)) return value.map(shapeOf);
  if (typeof value !== 'object') return expect.any(value.constructor);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, shapeOf(field)]));
}

/**
 * Waits for a headless game between the two versions. The seats must report the same game in the same
 * fields, and today's code must read both records.
 */
export async function expectAgreement(releaseSeat, todaySeat) {
  const [old, current] = await Promise.all([jsonOf(releaseSeat), jsonOf(todaySeat)]);
  const { color, record, link, ...shared } = old;
  expect(shared).toMatchObject({ verified: true, reason: expect.not.stringMatching('cheat') });
  expect(current).toMatchObject({ ...shared, ...shapeOf({ record, link }) });
  expect([color, current.color].sort()).toEqual(['blue', 'red']);
  for (const file of [record, current.record]) {
    const checked = await today.json(['replay', file, '--check']);
    expect(checked).toMatchObject({ legal: true, plies: old.plies, winner: old.winner });
  }
  return { old, current };
}
