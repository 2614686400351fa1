// Each version's lobby client against the other's server, and today's server on the releases' databases.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { connect } from 'node:tls';
import { describe, expect, onTestFinished } from 'vitest';
import { jsonOf, PATIENTLY } from '../support/installation.js';
import { KEYS, scratch } from '../support/screen.js';
import { expectAgreement, firstRelease, it, release, today } from './versions.js';

const PASSWORD = 'correct horse';
const WITH_PASSWORD = { STRATEGO_PASSWORD: PASSWORD };
const TOMORROW = Date.now() + 24 * 60 * 60 * 1000;

function register(version, { address }, words: string, home = scratch()) {
  const common = `lobby ${address} --trust --register --headless --player recruit --seed 1`;
  return version.run(`${common} ${words}`, home, WITH_PASSWORD);
}

/** A program that was written from the release's description of the protocol. */
async function bareClient({ port }, login) {
  const socket = connect({ host: '127.0.0.1', port, rejectUnauthorized: false });
  onTestFinished(() => void socket.destroy());
  const inbox = [];
  // A server that is killed resets the connection.
  for (const source of [socket, createInterface(socket).on('line', (line) => inbox.push(JSON.parse(line)))])
    source.on('error', () => {});
  const send = (request) => void socket.write(`${JSON.stringify(request)}\n`);
  const next = async (type: string) => {
    const isAnswer = (message) => [type, 'refused'].includes(message.type);
    await expect.poll(() => inbox.some(isAnswer), { ...PATIENTLY, message: type }).toBe(true);
    const [answer] = inbox.splice(inbox.findIndex(isAnswer), 1);
    expect(answer.type, answer.reason).toBe(type);
    return answer;
  };
  const ask = (request, answer = request.type) => {
    send(request);
    return next(answer);
  };
  await ask({ type: 'hello', version: 1 });
  const { token } = await ask(login, 'welcome');
  return { send, next, ask, token };
}

function newcomer(server, name: string) {
  return bareClient(server, { type: 'register', name, password: PASSWORD });
}

/** Plays game 1 between ann and ben, and has cat put up a notice and start a tournament with dan. */
async function populate(version, server, annHome = scratch()) {
  const ann = register(version, server, '--user ann --challenge ben --variant duel', annHome);
  const [{ record }] = await Promise.all([ann, register(version, server, '--user ben --accept')].map(jsonOf));
  const [cat, dan] = [await newcomer(server, 'cat'), await newcomer(server, 'dan')];
  const { variant, ...conditions } = (await cat.ask({ type: 'watch', game: 1 }, 'game')).billing;
  cat.send({ type: 'unwatch' });
  cat.send({ type: 'post', at: TOMORROW, text: 'blitz, anyone?' });
  await cat.ask({ type: 'organise', name: 'Winter Cup', conditions }, 'news');
  dan.send({ type: 'manage', tournament: 1, action: 'join' });
  await dan.ask({ type: 'ping' }, 'pong');
  cat.send({ type: 'manage', tournament: 1, action: 'start' });
  await cat.ask({ type: 'ping' }, 'pong');
  return { cat, dan, conditions, record };
}

describe.each([
  { server: release, client: today },
  { server: today, client: release },
])('a client of $client.name on a server of $server.name', ({ server: host, client }) => {
  it('challenges, accepts, and plays both games', async () => {
    const server = await host.serve();
    const play = (challenger, words: string, number: number) => {
      const start = (version, name) => {
        const role = version === challenger ? `--challenge guest${number} ${words}` : '--accept';
        return register(version, server, `--user ${name}${number} ${role}`);
      };
      const name = (version) => (version === challenger ? 'host' : 'guest');
      return expectAgreement(start(release, name(release)), start(today, name(today)));
    };
    const rules = `--rules tournament ${client === today ? '--rule last-pair-draw=off' : ''}`;
    const first = await play(client, `--variant barrage ${rules} --clock 30+5`, 1);
    expect(first.old).toMatchObject({ game: 1, counted: true });
    const second = await play(host, '--game backstab --color blue --unrated', 2);
    expect(second.old).toMatchObject({ game: 2, reason: 'pieces' });
  });

  it('shows the lists, chats, and replays a game', async () => {
    const server = await host.serve();
    const { cat } = await populate(host, server);
    const words = `lobby ${server.address} --trust --register --user eve`;
    const screen = client.screen(words, scratch(), WITH_PASSWORD);
    await screen.until(/cat +1500 +free/);
    screen.enter('hello all');
    expect(await cat.next('said')).toMatchObject({ from: 'eve', text: 'hello all' });
    cat.send({ type: 'say', text: 'welcome' });
    await screen.until('cat: welcome');
    for (const [command, shown] of [
      ['/standings', /(ann|ben) +1516/],
      ['/history', /ann.*ben.*duel/],
      ['/notices', 'blitz, anyone?'],
      ['/tournaments', /Winter Cup +cat/],
      ['/watch 1', /(ply|move) \d+ of \d+/],
    ] as const) {
      screen.enter(command);
      await screen.until(shown);
    }
  });

  it('plays on after each side has declined a draw, talks after the game, and has a rematch', async () => {
    const server = await host.serve();
    const enter = (version, name) =>
      version.screen(`lobby ${server.address} --trust --register --user ${name}`, scratch(), WITH_PASSWORD);
    const [ann, eve] = [enter(client, 'ann'), enter(host, 'eve')];
    await ann.until(/eve +1500 +free/);
    ann.enter('/challenge eve');
    await ann.pick('Send the challenge');
    await eve.until('challenges you');
    eve.enter('/accept');
    for (const screen of [ann, eve]) {
      await screen.until('SET UP');
      screen.enter('/done');
    }
    await expect.poll(() => ann.shows('YOUR TURN') || eve.shows('YOUR TURN'), PATIENTLY).toBe(true);
    const [red, blue] = ann.shows('YOUR TURN') ? [ann, eve] : [eve, ann];
    for (const [offerer, other, redMove, blueMove] of [
      [red, blue, '/a4 a5', '/j7 j6'],
      [blue, red, '/b4 b5', '/i7 i6'],
    ]) {
      offerer.enter('/draw');
      await other.until('F8 declines');
      other.type(KEYS.f8);
      await offerer.until(`${other === ann ? 'ann' : 'eve'}: No draw, thank you.`);
      red.enter(redMove);
      await blue.until('YOUR TURN');
      await red.until(() => !red.shows('YOUR TURN'));
      blue.enter(blueMove);
      await red.until('YOUR TURN');
      await blue.until(() => !blue.shows('YOUR TURN'));
    }
    red.enter('/concede');
    await blue.until('YOU WIN');
    ann.enter('good game');
    await eve.until('ann: good game');
    ann.enter('/rematch');
    await eve.until('ann offers a rematch');
    eve.type(KEYS.f8);
    await red.until(/Blue.* SET UP/);
    await blue.until(/Red.* SET UP/);
  });
});

it.for([firstRelease, release])(
  'serves all that is in the database of $name, to the logins that it kept',
  async (earlier) => {
    const [home, annHome] = [scratch(), scratch()];
    const old = await earlier.serve(home);
    const { cat, dan, conditions, record } = await populate(earlier, old, annHome);
    await earlier.run(['serve', '--announce', 'Back soon.'], home).exited;

    const everything = async (client) => [
      ...(await Promise.all(
        ['standings', 'history', 'notices', 'tournaments'].map((type) => client.ask({ type })),
      )),
      await client.ask({ type: 'tournament', tournament: 1 }),
      await client.ask({ type: 'watch', game: 1 }, 'game'),
    ];
    const routes = [
      '/',
      '/games',
      '/games?player=ann',
      '/games/1?ply=3',
      '/tournaments/1',
      '/style.css',
      '/games/9',
    ];
    const statuses = ({ web }) => Promise.all(routes.map(async (route) => (await fetch(web + route)).status));

    // Game 2 is left unfinished, with the set-ups and the first move of game 1.
    const { setups } = await dan.ask({ type: 'watch', game: 1 }, 'game');
    cat.send({ type: 'challenge', opponent: 'dan', color: 'red', conditions });
    await dan.ask({ type: 'accept', challenge: (await dan.next('challenge')).challenge.id }, 'game');
    cat.send({ type: 'setup', pieces: setups.red });
    await cat.ask({ type: 'ping' }, 'pong');
    dan.send({ type: 'setup', pieces: setups.blue });
    await dan.ask({ type: 'ping' }, 'pong');
    const moves = [...readFileSync(record, 'utf8').matchAll(/^step (\w\d+)[-x](\w\d+)/gm)].map(
      ([, ...names], ply) => {
        const [from, to] = names.map(
          (name) => 10 * (Number(name.slice(1)) - 1) + 'abcdefghij'.indexOf(name[0]),
        );
        return { type: 'move', ply, from, to };
      },
    );
    const played = await cat.ask(moves[0], 'steps');

    const ben = { type: 'login', name: 'ben', password: PASSWORD };
    const before = { lists: await everything(await bareClient(old, ben)), statuses: await statuses(old) };
    expect(before.lists[4].tournament).toMatchObject({ stage: 'running', entrants: 2 });

    // Today's commands leave the file alone while the release is serving from it.
    expect(await today.run('admin players', home).exited).toMatchObject({
      code: 1,
      stderr: expect.stringMatching('older version'),
    });
    expect((await today.run('serve --backup copy.db', home).exited).code).toBe(0);
    await (await bareClient(old, ben)).ask({ type: 'standings' });
    await old.kill('SIGKILL');

    const current = await today.serve(home, old.port);
    const reader = await bareClient(current, ben);
    expect({ lists: await everything(reader), statuses: await statuses(current) }).toMatchObject(before);
    expect((await reader.next('news')).text).toContain('Back soon.');

    const returned = await bareClient(current, { type: 'resume', token: cat.token });
    expect(await returned.next('game')).toMatchObject({
      seat: 'red',
      setups: { red: setups.red },
      ...played,
      type: 'game',
    });
    await (await bareClient(current, { type: 'resume', token: dan.token })).ask(moves[1], 'steps');
    expect((await returned.ask({ type: 'concede' }, 'game')).fixture.outcome.ending.winner).toBe('blue');

    // With no password and no --trust, this needs the token and the certificate's pin in lobbies.json.
    await today.screen(`lobby ${current.address}`, annHome).until('You are logged in as ann.');
  },
);

it("lets the release's client play a house player and take a challenge, and tells it of a ban", async () => {
  const home = scratch();
  const server = await today.serve(home, 0, '--bots random --variant duel --clock 10+5');
  const old = release.screen(
    `lobby ${server.address} --trust --register --user eve`,
    scratch(),
    WITH_PASSWORD,
  );
  await old.until(/random +1500 +computer/);
  const ann = await newcomer(server, 'ann');
  const { usual } = await ann.ask({ type: 'defaults' });
  ann.send({ type: 'open-challenge', conditions: usual });
  await old.until(/ann +1500 +(?!free)\w/);

  const played = await jsonOf(
    register(release, server, '--user ben --challenge random --clock 10+5 --max-plies 10'),
  );
  expect(played).toMatchObject({ game: 1, counted: true });
  old.enter('/standings');
  // The house player has no seed, so the game may end either way, or in a draw.
  const gain = played.winner === played.color ? -16 : 16;
  await old.until(new RegExp(`random( \\(computer\\))? +${played.winner ? 1500 + gain : 1500}`));

  ann.send({ type: 'challenge', opponent: 'eve', conditions: usual });
  await old.until('ann (1500) challenges you');
  old.enter('/accept');
  await old.until('SET UP');
  ann.send({ type: 'concede' });
  ann.send({ type: 'chat', text: 'another time' });
  await old.until(/ann(, to you)?: another time/);
  await today.run('admin mute eve', home).exited;
  await old.until('has muted you');
  await today.run('admin ban eve', home).exited;
  await old.until('You are banned');
});

it("tells a player that the first release's server is too old", async () => {
  const server = await firstRelease.serve();
  expect(await register(today, server, '--user eve --accept').exited).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/too old.*update/),
  });
});
