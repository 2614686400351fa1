import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/** Makes these shell scripts the only programs on the PATH. Each notes its call in $LOG first. */
export function systemWith(programs: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'stratego-audio-'));
  const log = join(folder, 'log');
  for (const [name, script] of Object.entries(programs)) {
    const head = `#!/bin/sh\nPATH=/usr/bin:/bin\necho "${name} $*" >> "$LOG"\n`;
    writeFileSync(join(folder, name), `${head}${script}\n`, { mode: 0o755 });
  }
  vi.stubEnv('PATH', folder).stubEnv('LOG', log);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const lines = () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : []);
  const logged = (count: number) =>
    vi.waitUntil(() => lines().length >= count && lines(), { timeout: 30_000, interval: 5 });
  return { folder, lines, logged };
}
