import { expect, onTestFinished, test } from 'vitest';
import { Jack } from '../support/cable.js';
import { bySsh, eventually, onJack, printed, register } from '../support/guest.js';
import { run } from '../support/screen.js';

test('serves the club to guests by ssh and by cable, for as long as each call lasts', async () => {
  const jack = new Jack();
  onTestFinished(() => jack.close());
  const cable = onJack(jack);
  const line = ['--port', jack.path, '--baud', '115200', '--guest', 'vt100'];
  const server = run([
    'serve',
    '--listen',
    '0',
    '--ssh',
    '0',
    '--web',
    '0',
    '--max-guests',
    '2',
    '--log',
    '-',
    ...line,
  ]);
  const port = Number(await printed(server.stdout, /Guests join with: ssh -p (\d+) guest@127.0.0.1\n/));
  const page = await (await fetch(await printed(server.stdout, /Web page: (\S+)/))).text();
  expect(page).toContain(`ssh -p ${port} guest@127.0.0.1`);
  expect(page).toContain(await printed(server.stdout, /Host key: (\S+)/));

  const ann = await bySsh(port, 'anybody');
  await cable.until('This line is not encrypted.');
  const third = await bySsh(port, 'anybody');
  await third.exited;
  expect(third.text).toContain('The lobby is full');
  await Promise.all([register(ann, 'ann'), register(cable, 'bob')]);
  expect(server.stderr()).toMatch(/name="?bob"?.*from=.*115200/);

  await ann.until('Players (2)');
  ann.enter('/challenge bob');
  await ann.until('Send the challenge');
  ann.enter('');
  await cable.until('challenges you');
  cable.enter('/accept');
  await Promise.all([ann, cable].map((guest) => guest.until('SET UP')));
  for (const guest of [ann, cable]) guest.enter('/done');
  await ann.until(/move 1/);

  await ann.hangUp();
  await cable.until('AWAY');
  const next = await bySsh(port, 'anybody');
  await next.until('New player');
  expect(next.text).not.toContain('ann');
  next.enter('');
  next.enter('ann');
  next.enter('correct horse');
  await next.until(/move 1/);
  next.enter('/concede');
  await cable.until('Game over');

  cable.enter('/quit');
  await cable.until('Press Enter to come back.');
  cable.enter('');
  await cable.until('New player');
  expect(cable.text).not.toContain('bob');
  await server.kill('SIGTERM');
  await eventually(() => next.output).toContain('The lobby is closing.');
});
