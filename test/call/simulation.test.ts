// Red calls a host, logs in, and is put through to Blue, who listens. The seed picks the line, the host's ways,
// and when calls drop, sessions end and strangers ring.
import dns from 'node:dns/promises';
import net from 'node:net';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pick, seededRandom } from '../../src/base/random.js';
import { EchoMask } from '../../src/call/echo-mask.js';
import { FarEnd } from '../../src/call/far-end.js';
import { Gate } from '../../src/call/gate.js';
import { Redialler } from '../../src/call/redialler.js';
import { connectLine } from '../../src/lines/tcp-connect.js';
import { listenLine } from '../../src/lines/tcp-listen.js';
import { VirtualModem } from '../../src/lines/virtual-modem.js';
import { Link } from '../../src/link/link.js';
import { spyOnBuiltin } from '../support/builtins.js';
import { connect, createServer, LATENCY_MS } from './network.js';
import { PACKET, Station, simulateTime, TestLine } from './station.js';

beforeEach(() => {
  spyOnBuiltin(net, 'connect').mockImplementation(connect);
  spyOnBuiltin(net, 'createServer').mockImplementation(createServer);
  spyOnBuiltin(dns, 'lookup').mockResolvedValue(undefined);
});
afterEach(() => void vi.restoreAllMocks());

const RUNS = Number(process.env.CALL_RUNS ?? 12);
const RUNS_TO_FIND_A_FAULT = 40;
const [HOST_PORT, BLUE_PORT] = [23, 1994];
const PASSWORD = '7q4z9k2';
const MISHAPS_END_MS = 300_000;
const LIMIT_MS = 1_200_000;

const NAME_PROMPTS = ['vax login: ', 'Benutzer: ', 'Your name? '];
const PASSWORD_PROMPTS = ['Password: ', 'Password:  ', 'Password? ', '\x1b[1mKennwort:\x1b[m ', 'PASSWORD> '];
const CAREFUL_ECHOES = [() => '', () => '*'];
const CARELESS_ECHOES = [
  (char) => char,
  (char) => char.toUpperCase(),
  (char) => `\x1b[32m${char}\x1b[m`,
  (char) => `${char}\0\x11`,
  (char) => `${char}\b*`,
];

/** One call to the host. `line` is how it reaches the caller. */
class Session {
  stage: 'name' | 'password' | 'busy' | 'relay' | 'over' = 'busy';
  /** The caller has had time to see the prompt. */
  promptSeen = false;
  private typed = '';
  private name = '';
  private freeAt = 0;
  private timer;
  private leg;

  constructor(
    private readonly world,
    private readonly line: { write(text: string): void; hangUp(): void },
  ) {
    this.later(1000 * world.random(), () => this.ask('name', '\r\nThe club\r\n\r\n'));
  }

  hear(text: string) {
    if (this.stage === 'relay') return this.leg.write(Buffer.from(text, 'latin1'));
    // Like getty, it throws away what was on its way as a session ended.
    if (this.stage === 'over' || (this.leg && !this.promptSeen)) return;
    if (text.includes('#')) this.world.faults.add('a packet went to a prompt');
    for (const char of text) if (this.stage !== 'busy') this.key(char);
  }

  logOut() {
    if (this.stage !== 'relay') return;
    this.leg.removeAllListeners().destroy();
    this.ask('name', '\r\nlogout\r\n');
  }

  /** With `quietly`, Blue is left with a connection that looks open. */
  end(quietly = false) {
    if (this.stage === 'over') return;
    this.stage = 'over';
    clearTimeout(this.timer);
    this.leg?.removeAllListeners()[quietly ? 'vanish' : 'destroy']();
    this.line.hangUp();
  }

  private key(char: string) {
    const { stage, typed, world } = this;
    if (char !== '\r') {
      this.typed += char;
      return this.say(stage === 'name' ? char : world.echo(char));
    }
    if (stage === 'name') {
      if (typed.includes(PASSWORD)) world.faults.add('the password was sent as a name');
      this.name = typed;
      return this.ask(typed ? 'password' : 'name', '\r\n');
    }
    this.stage = 'busy';
    this.say('\r\n');
    if (this.name === 'ann' && typed === PASSWORD) this.later(300, () => this.relay());
    else this.later(3000, () => this.ask('name', 'Login incorrect\r\n'));
  }

  private ask(stage: 'name' | 'password', before: string) {
    this.stage = stage;
    this.typed = '';
    this.promptSeen = false;
    this.say(before + this.world.prompts[stage]);
    setTimeout(() => (this.promptSeen = true), this.freeAt - performance.now() + 3 * LATENCY_MS);
    if (stage === 'name') this.later(60_000, () => this.end());
    else this.later(30_000, () => this.ask('name', '\r\nTimed out.\r\n'));
  }

  private relay() {
    const { world } = this;
    this.stage = 'relay';
    this.say('Welcome.\r\n');
    this.leg = connect({ port: BLUE_PORT, from: 'host' });
    this.leg.on('data', (bytes) => this.say(bytes.toString('latin1')));
    this.leg.on('close', () => {
      if (world.blue.call.label.includes('stranger')) world.faults.add('a stranger took the line');
      this.end();
    });
  }

  private say(text: string) {
    const { charMs } = this.world;
    for (const piece of charMs ? text : [text]) {
      this.freeAt = Math.max(this.freeAt, performance.now()) + charMs;
      setTimeout(() => this.stage === 'over' || this.line.write(piece), this.freeAt - performance.now());
    }
  }

  private later(ms: number, act: () => void) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, ms);
  }
}

function hostByTcp(world) {
  const server = createServer().listen(HOST_PORT);
  server.on('connection', (socket) => {
    const line = {
      write: (text) => socket.write(Buffer.from(text, 'latin1')),
      hangUp: () => socket.destroy(),
    };
    const session = world.answer(line);
    socket.on('data', (bytes) => session.hear(bytes.toString('latin1')));
  });
  return connectLine('host', HOST_PORT, undefined);
}

function hostByModem(world) {
  const line = new TestLine();
  let session;
  const connected = () => {
    if (world.unlucky(0.2)) return modem.disconnect('BUSY');
    modem.connect();
    const write = (text) => modem.fromPhone(Buffer.from(text, 'latin1'));
    session = world.answer({ write, hangUp: () => modem.disconnect('NO CARRIER') });
  };
  const modem = new VirtualModem({
    toComputer: (bytes) => setTimeout(() => line.arrive([...bytes]), LATENCY_MS),
    toPhone: (bytes) => session.hear(Buffer.from(bytes).toString('latin1')),
    dial: () => setTimeout(connected, 5000),
    hangUp: () => session?.end(),
  });
  line.onText = (text) => setTimeout(() => modem.fromComputer(Buffer.from(text, 'latin1')), LATENCY_MS);
  return line;
}

/** Goes to the terminal, types an answer to whatever is asked, a key at a time, and goes back to the board. */
function logInByHand({ call }: Station, world) {
  let keys = [];
  setInterval(() => {
    const { stage, promptSeen } = world.session ?? {};
    if (keys.length > 0 && world.session === keys.session && stage === keys.stage) call.type(keys.shift());
    else if (promptSeen && /name|password/.test(stage) && !world.session.typed && world.random() < 0.05) {
      keys = Object.assign([...(stage === 'name' ? 'ann' : PASSWORD), '\r'], {
        stage,
        session: world.session,
      });
      call.type(keys.shift());
    } else call.releaseKeyboard();
  }, 200);
}

/** Returns what went wrong. */
async function simulate(seed: number): Promise<string[]> {
  const random = seededRandom(seed);
  const time = simulateTime();
  const [byModem, byHand] = [random() < 0.5, random() < 0.4];
  const world = {
    random,
    faults: new Set<string>(),
    prompts: { name: pick(NAME_PROMPTS, random), password: pick(PASSWORD_PROMPTS, random) },
    // What a host echoes of typing by hand is shown, as on any terminal.
    echo: pick(byHand ? CAREFUL_ECHOES : [...CAREFUL_ECHOES, ...CARELESS_ECHOES], random),
    charMs: pick([0, 0, 4], random),
    session: undefined,
    blue: undefined,
    unlucky: (chance) => performance.now() < MISHAPS_END_MS && random() < chance,
    answer: (line) => (world.session = new Session(world, line)),
  };
  try {
    const blue = new Station(await listenLine('127.0.0.1', BLUE_PORT), { type: 'listen' });
    world.blue = blue;
    const opening = byModem ? hostByModem(world) : hostByTcp(world);
    await time.pass(100);
    const [name, password] = Object.values(world.prompts).map((prompt) =>
      prompt.match(/[A-Za-z]{4,}/)[0].replace(/^m/, ''),
    );
    const red = new Station(await opening, {
      ...(byModem ? { dial: '555-0100' } : { type: 'connect' }),
      steps: byHand ? '' : `expect ${name}\nsend ann\nexpect ${password}\npassword\nexpect Welcome`,
      unattended: true,
      askPassword: () =>
        new Promise((resolve) => setTimeout(resolve, world.unlucky(0.3) ? 40_000 : 2000, PASSWORD)),
    });
    if (byHand) logInByHand(red, world);
    const thinkMs = () => 100 + 15_000 * random();
    for (const station of [red, blue]) station.call.start();
    blue.play('blue', seed, thinkMs);
    void red.call.ready.then(() => red.play('red', -seed, thinkMs));

    while (!(red.finished && blue.finished) && performance.now() < LIMIT_MS) {
      await time.pass(500 + 2000 * random());
      // A first login that fails is rightly the last.
      const mayDrop = byHand || red.call.hasLoggedIn;
      if (mayDrop && world.unlucky(0.03)) world.session?.end(random() < 0.5);
      if (world.unlucky(0.02)) world.session?.logOut();
      if (world.unlucky(0.1)) {
        const stranger = connect({ port: BLUE_PORT, from: 'stranger' });
        setTimeout(() => stranger.write(pick(['', 'hello?\r', 'login: ', PACKET], random)), 1000);
        if (random() < 0.5) setTimeout(() => stranger.destroy(), 30_000 * random());
      }
    }
    if (!red.finished || !blue.finished) world.faults.add('the game did not end');
    if (red.reveals(PASSWORD)) world.faults.add('the password was shown');
    return [...world.faults];
  } finally {
    time.stop();
  }
}

test('no packet goes to a prompt, no password is shown, no stranger takes the line, and the game ends', async () => {
  const failures = [];
  for (let seed = 1; seed <= RUNS; seed++)
    failures.push(...(await simulate(seed)).map((fault) => `${seed}: ${fault}`));
  expect(failures).toEqual([]);
}, 3_600_000);

test.each([
  ['a packet went to a prompt', Gate, 'admit', () => true],
  ['the password was shown', FarEnd, 'noteTyped', () => false],
  ['the password was shown', EchoMask, 'filter', (bytes) => bytes],
  ['a stranger took the line', Link, 'vet', () => true],
  ['the game did not end', Link, 'vet', () => undefined],
  ['the game did not end', Redialler, 'review', () => {}],
])('it finds that %s when a part is broken', async (fault, part, method, broken) => {
  vi.spyOn(part.prototype, method).mockImplementation(broken);
  let faults = [];
  for (let seed = 1; seed <= RUNS_TO_FIND_A_FAULT && !faults.includes(fault); seed++)
    faults = await simulate(seed);
  expect(faults).toContain(fault);
});
