import dns from 'node:dns/promises';
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { connectLine } from '../../src/lines/tcp-connect.js';
import { listenLine } from '../../src/lines/tcp-listen.js';
import { spyOnBuiltin } from '../support/builtins.js';
import { owned, SETTINGS, Tap, until } from './tap.js';

const HOST = '127.0.0.1';

async function listen({ port = 0 } = {}) {
  const host = new Tap(await listenLine(HOST, port));
  return { host, port: Number(host.line.label.split(':').at(-1)) };
}

async function call(port: number) {
  const socket = connect(port, HOST).on('error', () => {});
  const caller = owned({ socket, text: '', close: () => socket.destroy() });
  socket.on('data', (bytes) => (caller.text += bytes.toString('latin1')));
  await once(socket, 'connect');
  return caller;
}

test('a caller and a listener talk, and last words arrive', async () => {
  const { host, port } = await listen();
  expect(host.line.trouble).toMatch(/^Waiting/);
  const guest = new Tap(await connectLine(HOST, port, SETTINGS));
  await until(() => !guest.line.trouble && !host.line.trouble);
  host.type('hello');
  await guest.hears('hello');
  guest.type('bye');
  await guest.line.close();
  expect(await host.hears('bye')).toBe('bye');
  await until(() => host.line.trouble?.includes('dropped'));
});

test('a caller can try again until someone listens, and again after a drop', async () => {
  const { host: earlier, port } = await listen();
  await earlier.line.close();
  const guest = new Tap(await connectLine(HOST, port, SETTINGS));
  expect(guest.line.trouble).toBe(`Nobody is listening at ${HOST}:${port}.`);
  for (const word of ['first', 'second']) {
    const { host } = await listen({ port });
    await guest.line.reopen();
    guest.type(word);
    expect(await host.hears(word)).toBe(word);
    await host.line.close();
    await until(() => guest.line.trouble);
  }
});

test('an unknown host is a failure', async () => {
  spyOnBuiltin(dns, 'lookup').mockRejectedValueOnce(new Error('getaddrinfo ENOTFOUND'));
  await expect(connectLine('localhost', 1, SETTINGS)).rejects.toThrow('Cannot find the host "localhost".');
});

test('a port in use is a failure', async () => {
  const { port } = await listen();
  await expect(listenLine(HOST, port)).rejects.toMatchObject({
    message: `Cannot listen on ${HOST}:${port}: the port is in use.`,
    advice: expect.stringContaining('another port'),
  });
});

test('telnet options are answered and kept out of the data', async () => {
  const { host, port } = await listen();
  const caller = await call(port);
  caller.socket.write(Buffer.from('a\xff\xfd\x18b\xff\xfb\x01c', 'latin1'));
  expect(await host.hears('c')).toBe('abc');
  await until(() => caller.text === '\xff\xfb\x18\xff\xfd\x01');
});

test('a second caller takes over, with what it has said, when the first hangs up', async () => {
  const { host, port } = await listen();
  const [first, second] = [await call(port), await call(port)];
  second.socket.write('second');
  first.socket.resetAndDestroy();
  expect(await host.hears('second')).toBe('second');
});

test('a second caller is not heard until a listener vouches for it, and then takes over', async () => {
  const { host, port } = await listen();
  const [first, second] = [await call(port), await call(port)];
  const heard = [];
  host.line.listen({
    caller: ({ said, admit }) => heard.push(String(said)) && said.includes('!') && admit(),
  });
  second.socket.write('it is me');
  await until(() => heard.includes('it is me'));
  expect([host.text, host.line.label]).toEqual(['', `call from ${HOST}`]);
  second.socket.write('!');
  expect(await host.hears('!')).toBe('it is me!');
  await until(() => first.socket.closed);
});

test('callers who wait are limited in number and in what they may send', async () => {
  const { port } = await listen();
  const callers = [];
  for (let count = 0; count < 18; count++) callers.push(await call(port));
  callers[17].socket.write(Buffer.alloc(5000));
  await until(() => callers[1].socket.closed && callers[17].socket.closed);
  expect(callers.filter(({ socket }) => socket.closed)).toHaveLength(2);
});

test('a peer that stops reading cannot keep the line from closing', async () => {
  const { host, port } = await listen();
  (await call(port)).socket.pause();
  await until(() => !host.line.trouble);
  const megabyte = Buffer.alloc(2 ** 20);
  for (let count = 0; count < 50; count++) host.line.write(megabyte);
  await host.line.close();
  expect((await listen({ port })).port).toBe(port);
});
