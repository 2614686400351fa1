/** A password for a command that has no screen. */
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { Failure, UsageFailure } from '../base/failure.js';

/** Asks on the plain terminal, without echoing what is typed. */
export async function askPassword(name: string, twice: boolean): Promise<string> {
  if (!process.stdin.isTTY) {
    throw new UsageFailure(`The password for ${name} is needed.`, 'Put it in STRATEGO_PASSWORD.');
  }
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const lines = reader[Symbol.asyncIterator]();
  const ask = async (question: string): Promise<string> => {
    process.stderr.write(question);
    const { value = '' } = await lines.next();
    process.stderr.write('\n');
    return value;
  };
  try {
    const password = await ask(`Password for ${name}: `);
    if (twice && password !== (await ask('The same again: '))) throw new Failure('The two passwords differ.');
    return password;
  } finally {
    reader.close();
  }
}
