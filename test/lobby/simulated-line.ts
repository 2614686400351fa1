// The real server, clients and link in simulated time: callers on 2400 baud lines, and a crowd that costs no time.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import FakeTimers from '@sinonjs/fake-timers';
import { msPerByte } from '../../src/base/baud.js';
import { pick, seededRandom } from '../../src/base/random.js';
import { Call } from '../../src/call/call.js';
import { stratego } from '../../src/games/stratego/game.js';
import { shuffledSetup } from '../../src/games/stratego/setup.js';
import { BaseLine } from '../../src/lines/line.js';
import { DEFAULT_MARKERS } from '../../src/link/codec/frame.js';
import { LobbyClient } from '../../src/lobby/client/client.js';
import { FollowedGame } from '../../src/lobby/client/followed-game.js';
import { Database } from '../../src/lobby/db/database.js';
import { LIMITS } from '../../src/lobby/limits.js';
import { conditionsOf } from '../../src/lobby/protocol/shapes.js';
import { LobbyServer } from '../../src/lobby/server/server.js';
import { fingerprintOf, ownCertificate } from '../../src/lobby/transport/certificate.js';
import { LineEndpoint, LineServer } from '../../src/lobby/transport/serial.js';
import { findFolders } from '../../src/store/folders.js';
import { loadVariant } from '../../src/store/variants.js';

const STEP_MS = 10;
const PATIENCE_MS = 600_000;
const classic = loadVariant(stratego, 'classic', findFolders('/nonexistent'));
const conditions = {
  ...conditionsOf(classic),
  rated: true,
  clock: { baseSeconds: 3600, incrementSeconds: 5 },
};

/** Hands each write on when its last bit would have arrived, with a share of its bytes changed. */
class SlowLine extends BaseLine {
  other: SlowLine;
  cut = false;
  #freeAt = 0;

  constructor(
    readonly baud: number,
    readonly damage: number,
    readonly random: () => number,
  ) {
    super('simulated');
  }

  send(bytes: Buffer) {
    if (this.cut) return;
    const now = performance.now();
    this.#freeAt = Math.max(now, this.#freeAt) + bytes.length * msPerByte(this.baud);
    const heard = bytes.map((byte) =>
      this.random() < this.damage ? byte ^ (1 + 255 * this.random()) : byte,
    );
    setTimeout(() => this.other.receive(heard), Math.ceil(this.#freeAt - now));
  }

  async release() {}
}

/** One end of a channel that takes no time. */
class InstantChannel {
  unsentBytes = 0;
  listen(listener) {
    this.listener = listener;
  }
  send(message) {
    queueMicrotask(() => {
      this.peer.listener.activity?.();
      this.peer.listener.message(message);
    });
  }
  close() {}
  abort() {}
}

export async function simulateLobby({ seed = 1, baud = 2400, damage = 0, certificate = undefined } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'stratego-line-'));
  const db = new Database(join(home, 'lobby.db'));
  certificate ??= await ownCertificate(db);
  const fingerprint = fingerprintOf(certificate);
  // The disk works in real time, which would count as any amount of simulated time.
  db.flush = async () => {};
  const clock = FakeTimers.install({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'],
  });
  const random = seededRandom(seed);
  const fail = (error) => {
    throw new Error(error);
  };
  const server = new LobbyServer({
    db,
    knownVariants: [classic],
    limits: LIMITS,
    log: fail,
    onFailure: fail,
  });
  const { accounts, ratings } = server.store;
  const clients = [];

  /** Lets time pass until the condition holds, and returns how much. */
  const until = async (condition: () => unknown) => {
    const start = clock.now;
    for (;;) {
      // Node's TLS takes turns of the real event loop over a write.
      for (let turn = 0; turn < 4; turn++) await new Promise(setImmediate);
      if (condition()) return clock.now - start;
      if (clock.now - start > PATIENCE_MS) throw new Error(`It never came true: ${condition}`);
      clock.tick(STEP_MS);
    }
  };
  const wait = (ms: number) => {
    const end = clock.now + ms;
    return until(() => clock.now >= end);
  };

  /** A returning player, who has the server's fingerprint and a token. */
  const enter = (name: string, endpoint) => {
    const account = accounts.named(name) ?? accounts.create(name, '');
    ratings.record('stratego', { red: account.id, blue: 0 }, 'red', Math.round(600 * random()) - 300);
    const client = Object.assign(new LobbyClient(endpoint, { fingerprint }), { heard: [], game: undefined });
    client.listen({
      report(report) {
        client.heard.push(report);
        if (!client.game?.apply(report) && report.type === 'game') client.game = new FollowedGame(report);
      },
    });
    client.logIn({ type: 'resume', token: accounts.issueToken(account) }).catch((error) => {
      client.failure = error;
    });
    clients.push(client);
    return client;
  };

  const networked = (name: string) =>
    enter(name, {
      label: 'memory',
      async connect() {
        const [near, far] = [new InstantChannel(), new InstantChannel()];
        [near.peer, far.peer] = [far, near];
        server.accept(far, undefined);
        return { channel: near, fingerprint };
      },
    });

  const prefs = () => ({ baud, markers: DEFAULT_MARKERS });
  const callOn = (near) => new Call({ choice: { type: 'serial' }, near }, {}, { prefs });
  const addLine = () => {
    const far = new SlowLine(baud, damage, random);
    let near: SlowLine;
    /** Whoever was at the near end is heard no more, and hears nothing. */
    const unplugCaller = () => {
      if (near) near.cut = true;
      near = new SlowLine(baud, damage, random);
      [near.other, far.other] = [far, near];
    };
    unplugCaller();
    const call = callOn(far);
    new LineServer(server, call, { path: 'line', answer: false, certificate: () => certificate });
    call.start();
    const cut = (on: boolean) => {
      near.cut = far.cut = on;
    };
    return {
      cut,
      unplugCaller,
      call: (name: string) => enter(name, new LineEndpoint(callOn(near), { path: 'line' })),
    };
  };

  /** Random letters, which compress worse than real names and words do. */
  const letters = (count: number) =>
    Array.from({ length: count }, () => pick([...'abcdefghijklmnopqrstuvwxyz'], random)).join('');

  const startGame = async (red, blue) => {
    red.game = blue.game = undefined;
    red.send({ type: 'challenge', opponent: blue.name, color: 'red', conditions });
    await until(() => blue.lobby.challenges.size > 0);
    blue.send({ type: 'accept', challenge: [...blue.lobby.challenges.keys()][0] });
    await until(() => red.game && blue.game);
    for (const [color, client] of Object.entries({ red, blue }))
      client.send({ type: 'setup', pieces: shuffledSetup(classic.variant, color, random).pieces });
    await until(() => red.game.referee && blue.game.referee);
  };

  return {
    ...{ server, until, wait, networked, addLine, startGame, random },

    /** So many players, half of them in games. Those who are free say five things a second between them. */
    async crowd(size: number) {
      const crowd = Array.from({ length: size }, () => networked(letters(8)));
      await until(() => crowd.every(({ status }) => status.type === 'online'));
      for (let game = 0; game < size / 4; game++) await startGame(crowd.pop(), crowd.pop());
      const chatter = setInterval(() => pick(crowd, random).send({ type: 'say', text: letters(60) }), 200);
      return { hush: () => clearInterval(chatter) };
    },

    /** Plays a random move that leaves the Flag alone. Returns the time from its sending until the opponent and the watchers have it. */
    async move(red, blue, ...watchers) {
      const { plies, actor } = red.game.referee;
      const mover = actor === 'red' ? red : blue;
      const { game } = actor === 'red' ? blue : red;
      const takesFlag = ({ to }) =>
        stratego.describeSquare(game.view(game.latest.seat), to).piece?.name === 'Flag';
      const moves = mover.game.referee.moves().filter((move) => !takesFlag(move));
      const { from, to } = pick(moves, random);
      mover.send({ type: 'move', ply: plies, from, to });
      const hasIt = ({ game }) => game.referee.plies > plies;
      const ms = await until(() => [red, blue, ...watchers].every((each) => each === mover || hasIt(each)));
      await until(() => hasIt(mover));
      return ms;
    },

    async close() {
      for (const client of clients) client.close();
      server.close();
      // The goodbyes set timers, which must not be real ones.
      await wait(100);
      clock.uninstall();
      db.close();
      rmSync(home, { recursive: true });
    },
  };
}
