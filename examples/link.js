// Two links greet each other over a line that loses every third packet, and pass a message.
import { randomBytes } from 'node:crypto';
import { DEFAULT_MARKERS, Link } from 'serial-stratego/link';

const options = {
  markers: DEFAULT_MARKERS,
  table: '',
  pacing: { via: 'direct', baud: 2400 },
  entropy: randomBytes,
};
const red = new Link({ ...options, color: 'red' });
const blue = new Link({ ...options, color: 'blue' });

let now = 0;
let packets = 0;
let delivered = false;

function handle(link, events) {
  const other = link === red ? blue : red;
  for (const event of events) {
    if (event.type === 'send' && ++packets % 3 !== 0) handle(other, other.receive(event.bytes, now));
    if (event.type === 'connected' && link === red) red.send(Buffer.from('Your move.'));
    if (event.type === 'message') {
      console.log(`Blue got: ${Buffer.from(event.payload)}`);
      delivered = true;
    }
  }
}

// A link reads no clock, so time can jump straight to whatever is due next.
while (!delivered) {
  now = Math.max(now, Math.min(red.deadline, blue.deadline));
  for (const link of [red, blue]) handle(link, link.tick(now));
}
