/** The ways in which an opponent can lie: by editing its record before it resumes, or by changing its program. */

import { opposite } from '../../src/base/color.js';
import { pick } from '../../src/base/random.js';
import { takebackOf } from '../../src/game-log/takeback.js';
import { packStep, unpackStep } from '../../src/games/stratego/step.js';
import { bit } from '../../src/match/modern/holdings.js';

const ENDINGS = /^(concede|accept|accuse|dispute|reveal|proof|settled)/;

/** The record as it stood before the game ended. */
function unended(lines: string[]): string[] {
  const end = lines.findIndex((line) => ENDINGS.test(line));
  return end < 0 ? lines : lines.slice(0, end);
}

/** Up to `count` steps for both sides, none a strike, that the liar's own program will accept. */
function invented({ ruleset, truth, random }, count: number): string[] {
  const lines = [];
  while (lines.length < count && truth.referee && !truth.playedOut && truth.referee.owed() === undefined) {
    const taken = Object.values(truth.referee.squares()).flat();
    const move = pick(
      truth.referee.moves().filter(({ to }) => !taken.includes(to)),
      random,
    );
    if (!move) break;
    lines.push(`step ${ruleset.makeStep(truth.move(move).value)};`);
  }
  return lines;
}

/** Each takes the liar's record, and what it knows: its `color`, and the game so far with both armies, as `truth`. */
export const RECORD_EDITS = {
  'swaps two ranks': (lines, { random }) =>
    lines.map((line) => {
      if (!line.startsWith('setup')) return line;
      const words = line
        .slice(0, -1)
        .split(' ')
        .map((word) => word.split('='));
      const [a, b] = [pick(words.slice(2), random), pick(words.slice(2), random)];
      [a[1], b[1]] = [b[1], a[1]];
      return `${words.map((word) => word.join('=')).join(' ')};`;
    }),
  'plays on for both sides': (lines, liar) => [...unended(lines), ...invented(liar, 1 + liar.random() * 40)],
  'changes its last move': (lines, liar) => {
    const last = lines.findLastIndex((line) => line.startsWith('step'));
    return last < 0
      ? lines
      : [
          ...lines.slice(0, last),
          ...invented({ ...liar, truth: liar.truth.rewound(liar.truth.steps.length - 1) }, 1),
        ];
  },
  'takes a move back unasked': (lines, { random }) => [
    ...unended(lines),
    `step undo ${pick([1, 2], random)};`,
  ],
  'takes back its ending': unended,
  accuses: (lines, { color }) => [...lines, `accuse ${color} "you cheated";`],
  'has the other concede': (lines, { color }) => [...lines, `concede ${opposite(color)};`],
  'has the other run out of time': (lines, { color }) => [...lines, `timeout ${opposite(color)};`],
  'accepts a draw that was not offered': (lines, { color, truth }) => [
    ...unended(lines),
    `offer ${opposite(color)} ${truth.steps.length};`,
    `accept ${color};`,
  ],
  'has the other accept a draw': (lines, { color, truth }) => [
    ...unended(lines),
    `offer ${color} ${truth.steps.length};`,
    `accept ${opposite(color)};`,
  ],
  'lowers the limit of plies': (lines, { truth }) =>
    lines.map((line) => (line.startsWith('max-plies') ? `max-plies ${truth.plies};` : line)),
};

const steps = (type, rewrite) => (message, liar) => {
  const action = message.type === 'step' ? unpackStep(liar.ruleset.variant, message.step) : undefined;
  return action?.type === type ? rewrite(action, message, liar) : undefined;
};
const messages = (type, rewrite) => (message, liar) =>
  message.type === type ? rewrite(message, liar) : undefined;
const step = (action) => ({ type: 'step', step: packStep(action) });
const otherRank = (action, _, { ruleset, random }) => [
  step({ ...action, kind: Math.floor(random() * ruleset.variant.kinds.length) }),
];
const alleging = (fact) =>
  messages('holdings', (message, { color }) => [
    { ...message, facts: message.facts | 0x80 | bit(opposite(color), fact) },
  ]);

/** Each returns what is sent in place of a message, or undefined if that is not one that it lies in. */
export const WIRE_LIES = {
  'names a false defender': steps('defend', otherRank),
  'names a false attacker': steps('strike', otherRank),
  'moves twice': steps('move', (_, message) => [message, message]),
  'moves anywhere': steps('move', (action, _, { random }) => [
    step({ ...action, to: Math.floor(random() * 100) }),
  ]),
  'says that it cannot move': steps('move', () => [step({ type: 'no-move' })]),
  'says that its Flag is out of reach': steps('move', (_, message) => [
    step({ type: 'out-of-reach' }),
    message,
  ]),
  'undoes a move unasked': steps('move', () => [{ type: 'step', step: takebackOf(1) }]),
  'accepts no offer': steps('move', () => [{ type: 'accept' }]),
  'offers a draw in the future': steps('move', (_, message) => [message, { type: 'offer', at: 999 }]),
  'accuses falsely': steps('move', () => [{ type: 'accuse', text: 'you cheated' }]),
  'commits twice': steps('move', (_, message) => [{ type: 'commit', digest: '00'.repeat(32) }, message]),
  'commits to nothing real': messages('commit', (message) => [{ ...message, digest: '11'.repeat(32) }]),
  'starts on other squares': messages('squares', ({ squares }) => [
    { type: 'squares', squares: squares.map((square) => square ^ 1) },
  ]),
  'reveals another army': messages('reveal', (message) => [
    { ...message, kinds: message.kinds.toReversed() },
  ]),
  'never reveals': messages('reveal', () => []),
  'says that the other conceded': alleging('concede'),
  'says that the other accepted': alleging('accept'),
  'hides what it holds': messages('holdings', (message) => [{ ...message, facts: 0 }]),
  'claims steps that it lacks': messages('holdings', (message) => [{ ...message, steps: message.steps + 3 }]),
};
