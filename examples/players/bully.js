// Sets up at random, takes any piece that it knows it can beat, and otherwise walks towards the enemy.

/** @type {import('serial-stratego/plugin').Plugin['setUp']} */
export function setUp({ variant, color }, { random }) {
  const free = [...variant.homes[color]];
  const kinds = variant.armies[color].flatMap((count, kind) => Array(count).fill(kind));
  return { pieces: kinds.map((kind) => ({ kind, square: free.splice(random() * free.length, 1)[0] })) };
}

/** @type {import('serial-stratego/plugin').Plugin['move']} */
export function move({ variant, color, pieces, moves }, { random }) {
  const { width, survivors } = variant;
  const enemies = pieces.flatMap((piece, square) => (piece && piece.color !== color ? [square] : []));
  const apart = (a, b) =>
    Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));

  const score = ({ from, to }) => {
    const target = pieces[to];
    if (!target) return -Math.min(...enemies.map((enemy) => apart(to, enemy)));
    // A piece that has not been seen has no `kind`.
    if (target.kind === undefined) return 1;
    return survivors[pieces[from].kind][target.kind] === 'attacker' ? 10 : -100;
  };
  const scores = moves.map((each) => score(each) + 3 * random());
  return moves[scores.indexOf(Math.max(...scores))];
}
