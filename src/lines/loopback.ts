/** The loopback test: send a line of text, and say what its return, or its absence, means. */
import { ok, type Result, refusals } from '../base/result.js';
import { counted } from '../base/text.js';
import type { Line } from './line.js';

/** A comment to a shell, and no command to a modem. `U` and `*` flip every bit in turn. */
export const LOOPBACK_TEXT = '# Loopback test U*U*U*U* 0123456789\r';
/** The test ends after this much silence. */
const SILENCE_MS = 2000;
/** It also ends here, so that a far end that never stops talking cannot keep it going. */
const MAX_BYTES = 10 * LOOPBACK_TEXT.length;

const PASSED =
  'All of the text came back unchanged. If you have joined the wires, everything up to the join works, ' +
  'and the fault is further on: a cable that is not crossed, or the other end and its settings. ' +
  'If you have not, something echoes, as a modem does, and the line to it works.';

const refuse = refusals({
  silent:
    'Nothing came back. If you have joined the wires, the fault is before the join: the wrong port, ' +
    'the adapter, or a broken wire. If you have not, this is normal for a bare cable: join them and test again.',
  answered:
    'The text came back with more around it. A host or a modem has answered, so the line works both ways ' +
    'and its settings are right.',
  changed: (count: number) =>
    `${counted(count, 'byte')} came back, but not the ${LOOPBACK_TEXT.length} that were sent. If you have ` +
    'joined the wires, look for a loose contact or try a lower baud rate. If you have not, the far end is ' +
    'sending: if its text is garbage, match its baud rate, parity and bits.',
});

export function testLoopback(
  line: Pick<Line, 'write' | 'listen'>,
): Promise<Result<string, Parameters<typeof refuse>[0]>> {
  return new Promise((resolve) => {
    let heard = '';
    const end = (): void => {
      clearTimeout(timer);
      stopListening();
      if (heard === LOOPBACK_TEXT) resolve(ok(PASSED));
      else if (heard.includes(LOOPBACK_TEXT.trim())) resolve(refuse('answered'));
      else resolve(heard === '' ? refuse('silent') : refuse('changed', heard.length));
    };
    const timer = setTimeout(end, SILENCE_MS);
    const data = (bytes: Uint8Array): void => {
      heard += Buffer.from(bytes).toString('latin1');
      if (heard.length < MAX_BYTES) timer.refresh();
      else end();
    };
    const stopListening = line.listen({ data });
    line.write(Buffer.from(LOOPBACK_TEXT));
  });
}
