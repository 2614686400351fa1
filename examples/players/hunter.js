// Plays a classic game, from its start, against habits. It expects an opponent who walls its Flag in on the
// back row, keeps Bombs out of the lanes, puts its Spy beside its General, never bluffs and fears hidden pieces.
// It does not search: a move scores what it wins or brings nearer, less what it puts at risk.

const RANKS = '123456789S*F';
const [MARSHAL, GENERAL, COLONEL, MINER, SCOUT, SPY, BOMB, FLAG] = [...'12389S*F'].map((rank) =>
  RANKS.indexOf(rank),
);
const KINDS = [...RANKS].map((_, kind) => kind);
/** By kind. A kind is an index into RANKS, so a lower one is stronger, and those from BOMB on never move. */
const VALUES = [100, 70, 45, 30, 19, 12, 8, 14, 6, 25, 8, 500];

/** Points are those of VALUES. */
const WEIGHTS = {
  secrecy: 0.28, // The share of a piece's value that is lost when a strike shows its rank.
  scouting: 2.6, // Points for seeing a hidden piece, and twice that if it has moved.
  impatience: 0.065, // More points for that, for each ply since the last strike.
  loss: 1.4, // A piece that is lost in our own strike counts this many times,
  bombLoss: 1.6, // or this many if it is lost to a Bomb.
  wall: 75, // Points for a Bomb beside the enemy's Flag.
  intruder: 38, // Points for a piece near our Flag, shrinking with its distance.
  post: 25, // Points for guarding the Bombs beside our Flag.
  bluff: 0.08, // How likely an enemy is to approach a stronger piece, next to a weaker one.
  hiddenRisk: 0.6, // The share of its risk that a hidden piece runs, since the enemy fears it,
  unmovedRisk: 0.15, // and less still while it could be a Bomb.
  guardedRisk: 0.5, // The share that it runs beside a piece that would strike back.
  trapRisk: 0.8, // The share that it runs two steps from the enemy, with nowhere to go.
  catchChance: 0.4, // Of a piece that can run away.
  decay: 0.84, // What is left of a gain for each step to it.
  advance: 3.5, // How much it counts to bring a gain nearer.
  firstMove: 4, // The cost of showing that a piece is no Bomb.
  repeat: 0.45, // The cost of each return to a square since the last strike.
};

/** How likely the enemy is to start such a piece in each row, front row first. */
const HIGH_RANK_ROWS = [1, 1.5, 0.4, 0.03];
const MINER_ROWS = [0.3, 0.4, 1.2, 3];
const BOMB_ROWS = [0.15, 0.3, 0.7, 0.7];

/** Front row first. The Flag is on the square of the back row that people choose least. */
const SETUP = ['5961995969', '4937S23949', '5*74868*57', '*F*788*6*8'];

const SQUARES = [...Array(100).keys()];
const apart = (a, b) => Math.abs((a % 10) - (b % 10)) + Math.abs(Math.floor(a / 10) - Math.floor(b / 10));
const BESIDE = SQUARES.map((square) => SQUARES.filter((other) => apart(square, other) === 1));
const sum = (items, term) => items.reduce((total, item, index) => total + term(item, index), 0);
const most = (items, term) => items.reduce((best, item, index) => Math.max(best, term(item, index)), 0);

/** @type {import('serial-stratego/plugin').Plugin['setUp']} */
export function setUp({ variant, color }, { random }) {
  if (variant.name !== 'classic') throw new Error('The hunter knows only the classic variant.');
  const mirrored = random() < 0.5;
  const pieces = SETUP.flatMap((row, depth) =>
    [...row].map((rank, column) => ({
      square: 10 * (color === 'red' ? 3 - depth : 6 + depth) + (mirrored ? 9 - column : column),
      kind: RANKS.indexOf(rank),
    })),
  );
  return { pieces };
}

/** What both sides have seen of every piece, by its first square and by its present one. */
function follow({ history, rules, variant }) {
  const starts = [];
  for (const color of ['red', 'blue'])
    for (const start of variant.homes[color]) starts[start] = { color, start, approached: [] };
  const board = [...starts];
  for (const { from, to, strike } of history) {
    const [mover, target] = [board[from], board[to]];
    mover.moved = true;
    board[from] = undefined;
    if (strike) {
      [mover.kind, target.kind] = [strike.attacker, strike.defender];
      const occupies = rules['defender-occupies'] && strike.survivor === 'defender' && target.kind < BOMB;
      board[to] = undefined;
      board[occupies ? from : to] = { attacker: mover, defender: target }[strike.survivor];
    } else {
      board[to] = mover;
      if (apart(from, to) > 1) mover.kind = SCOUT;
      for (const other of BESIDE[to].map((square) => board[square]))
        if (other?.kind < BOMB && other.color !== mover.color) mover.approached.push(other.kind);
    }
  }
  return { starts, board };
}

/** Returns a function that says how well a kind fits a hidden piece, if its owner has the habits. */
function habitsOf({ variant }, enemy, starts) {
  const depthOf = (square) => (enemy === 'red' ? 3 - Math.floor(square / 10) : Math.floor(square / 10) - 6);
  const mayBe = (kind, start) => !starts[start].moved && (starts[start].kind ?? kind) === kind;
  const walledIn = variant.homes[enemy].filter(
    (start) => depthOf(start) === 3 && mayBe(FLAG, start) && BESIDE[start].every((next) => mayBe(BOMB, next)),
  );
  return ({ start, moved, approached }, kind) => {
    const depth = depthOf(start);
    const inLane = depth === 0 && (start % 10) % 4 < 2;
    if (kind >= BOMB && moved) return 0;
    if (kind === FLAG) return walledIn.includes(start) ? 1 : 0.0001 * (1 + depth ** 3);
    if (kind === BOMB) {
      const walls = sum(BESIDE[start], (next) => walledIn.includes(next));
      return walls ? 1 + (60 * walls) / walledIn.length ** 2 : inLane ? 0.001 : BOMB_ROWS[depth];
    }
    const isKey = kind <= GENERAL || kind === SPY;
    let fit = (isKey || kind === COLONEL ? HIGH_RANK_ROWS : kind === MINER ? MINER_ROWS : [])[depth] ?? 1;
    if (isKey && Math.abs((start % 10) - 4.5) > 3) fit *= 0.35;
    if (inLane && (isKey || kind === COLONEL || kind === MINER)) fit *= 0.05;
    const partner = { [SPY]: GENERAL, [GENERAL]: SPY }[kind];
    if (partner && BESIDE[start].some((next) => starts[next]?.kind === partner)) fit *= 30;
    const bluffed = approached.some((ours) => variant.survivors[kind][ours] === 'defender');
    return bluffed ? fit * WEIGHTS.bluff : fit;
  };
}

/** The enemy's pieces, each with its `square` and its `chances` of being each kind. */
function believe(view, enemy) {
  const { starts, board } = follow(view);
  const fit = habitsOf(view, enemy, starts);
  const unseen = KINDS.map((kind) => view.variant.armies[enemy][kind] - view.lost[enemy][kind]);
  const enemies = SQUARES.filter((square) => board[square]?.color === enemy).map((square) => {
    const piece = board[square];
    const hidden = piece.kind === undefined;
    if (!hidden) unseen[piece.kind]--;
    const chances = KINDS.map((kind) => (hidden ? fit(piece, kind) : Number(kind === piece.kind)));
    return { square, hidden, moved: piece.moved, chances };
  });
  // Scales the chances in turn so that they add up to each kind's count, and to 1 for each piece.
  const hidden = enemies.filter((piece) => piece.hidden);
  for (let round = 0; round < 8; round++) {
    const scales = KINDS.map((kind) => unseen[kind] / (sum(hidden, ({ chances }) => chances[kind]) || 1));
    for (const piece of hidden) {
      const total = sum(piece.chances, (chance, kind) => chance * scales[kind]);
      piece.chances = piece.chances.map((chance, kind) => (chance * scales[kind]) / total);
    }
  }
  return enemies;
}

/** By kind: what one side's pieces are worth now. */
function valuesOf({ variant, lost }, side, other) {
  const alive = (color, kind) => variant.armies[color][kind] - lost[color][kind];
  return VALUES.map((value, kind) => {
    if (kind === SPY) return alive(other, MARSHAL) ? value : VALUES[SCOUT];
    if (kind === MINER) return value * (1 + 2 / Math.max(1, alive(side, MINER)) ** 2);
    if (kind >= SCOUT) return value;
    // A piece gains value as the enemies that outrank it fall.
    const stronger = sum(KINDS.slice(0, kind), (higher) => alive(other, higher));
    return Math.max(value, (value + VALUES[MARSHAL] / (1 + stronger)) / 2);
  });
}

/** By square: the steps from there to `target`, over empty squares. */
function distancesTo(target, isEmpty) {
  const distances = new Array(100).fill(Infinity);
  distances[target] = 0;
  const queue = [target];
  for (const square of queue) {
    for (const next of BESIDE[square]) {
      if (distances[next] < Infinity) continue;
      distances[next] = distances[square] + 1;
      if (isEmpty(next)) queue.push(next);
    }
  }
  return distances;
}

/** @type {import('serial-stratego/plugin').Plugin['move']} */
export function move(view, { random }) {
  const { variant, color, pieces, moves, history, quietPlies } = view;
  const { survivors } = variant;
  const enemyColor = color === 'red' ? 'blue' : 'red';
  const [ours, theirs] = [valuesOf(view, color, enemyColor), valuesOf(view, enemyColor, color)];
  const isEmpty = (square) => !pieces[square] && !variant.lakes.has(square);
  const ourFlag = pieces.findIndex((piece) => piece?.color === color && piece.kind === FLAG);
  const enemies = believe(view, enemyColor);
  const enemyOn = Object.fromEntries(enemies.map((enemy) => [enemy.square, enemy]));
  for (const enemy of enemies) {
    enemy.distances = distancesTo(enemy.square, isEmpty);
    // A Bomb is worth more beside their Flag, and any other piece near ours.
    const wall = WEIGHTS.wall * sum(BESIDE[enemy.square], (next) => enemyOn[next]?.chances[FLAG] ?? 0);
    const toFlag = apart(enemy.square, ourFlag);
    const intruder = toFlag === 1 ? VALUES[FLAG] : WEIGHTS.intruder * 0.7 ** toFlag;
    enemy.prizes = theirs.map(
      (value, kind) => value + (kind === BOMB ? wall : kind === MINER ? 3 * intruder : intruder),
    );
  }
  const winChance = (kind, { chances }) =>
    sum(chances, (chance, other) => chance * (survivors[kind][other] === 'attacker'));

  /** The points that a piece of ours can expect from striking this enemy. */
  const gain = ({ kind, revealed }, { chances, prizes, hidden, moved }) =>
    sum(chances, (chance, other) => {
      const survivor = survivors[kind][other];
      if (survivor === 'attacker')
        return chance * (prizes[other] - (revealed ? 0 : WEIGHTS.secrecy * ours[kind]));
      if (survivor === 'neither') return chance * (prizes[other] - ours[kind]);
      return -chance * ours[kind] * (other === BOMB ? WEIGHTS.bombLoss : WEIGHTS.loss);
    }) + (hidden ? WEIGHTS.scouting * (moved ? 2 : 1) + WEIGHTS.impatience * quietPlies : 0);

  /** The points that a piece of ours, now on `from`, can expect to lose on `square`. */
  const risk = ({ kind, revealed, moved }, from, square) =>
    most(enemies, (enemy) => {
      const distance = enemy.distances[square];
      if (distance !== 1 && distance !== 2) return 0;
      const beaten = sum(
        enemy.chances,
        (chance, other) => chance * (other < BOMB && survivors[other][kind] === 'attacker'),
      );
      const guards = BESIDE[square].filter((next) => next !== from && pieces[next]?.color === color);
      const guarded = guards.some(
        (next) => pieces[next].kind < BOMB && winChance(pieces[next].kind, enemy) > 0.8,
      );
      const loss =
        beaten *
        ours[kind] *
        (revealed ? 1 : moved ? WEIGHTS.hiddenRisk : WEIGHTS.unmovedRisk) *
        (guarded ? WEIGHTS.guardedRisk : 1);
      if (distance === 1) return loss;
      const exits = sum(
        BESIDE[square],
        (next) => (next === from || isEmpty(next)) && enemy.distances[next] > 1,
      );
      return (loss * WEIGHTS.trapRisk) / (1 + 3 * exits ** 2);
    });

  const gains = {};
  /** The best strike that the piece now on `from` could walk to from `square`, shrunk by the distance. */
  const prospect = (from, square) => {
    gains[from] ??= enemies.map(
      (enemy) => gain(pieces[from], enemy) * (enemy.moved ? WEIGHTS.catchChance : 1),
    );
    return most(enemies, ({ distances }, index) =>
      gains[from][index] > 0 ? gains[from][index] * WEIGHTS.decay ** distances[square] : 0,
    );
  };

  // A piece that stands diagonally to our Flag can take any Miner that has just cleared a Bomb beside it.
  const minersLeft = view.lost[enemyColor][MINER] < variant.armies[enemyColor][MINER];
  const isPost = (square) =>
    minersLeft && sum(BESIDE[square], (next) => apart(next, ourFlag) === 1) === 2 && square !== ourFlag;

  const recent = history
    .slice(history.length - Math.min(quietPlies, 60))
    .filter((ply) => ply.color === color);
  const scores = moves.map(({ from, to }) => {
    const [piece, target] = [pieces[from], enemyOn[to]];
    const after = {
      kind: piece.kind,
      moved: true,
      revealed: piece.revealed || target || apart(from, to) > 1,
    };
    const safer =
      risk(piece, from, from) - risk(after, from, to) * (target ? winChance(piece.kind, target) : 1);
    if (target) return safer + gain(piece, target);
    const nearer = prospect(from, to) - prospect(from, from);
    const returns = sum(recent, (ply) => ply.to === to);
    const guarding = piece.kind <= MINER ? isPost(to) - isPost(from) : 0;
    return (
      safer +
      WEIGHTS.post * guarding +
      WEIGHTS.advance * nearer -
      WEIGHTS.repeat * returns -
      (piece.moved ? 0 : WEIGHTS.firstMove) +
      0.01 * random()
    );
  });
  return moves[scores.indexOf(Math.max(...scores))];
}
