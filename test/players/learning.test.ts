import { execFile } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { COLORS } from '../../src/base/color.js';
import { seededRandom } from '../../src/base/random.js';
import { checkSetup } from '../../src/games/stratego/setup.js';
import { playGame } from '../../src/players/play-game.js';
import { createLevel } from '../../src/players/stratego/engine.js';
import { STARTING_PARAMETERS } from '../../src/players/stratego/parameters.js';
import { chancesGiven, GOAL, OBSTACLE, SORTS } from '../../src/players/stratego/patterns.js';
import { rolesOf } from '../../src/players/stratego/roles.js';
import { patternIndexOf } from '../../src/players/stratego/setup-odds.js';
import { readWeights, SHIPPED_WEIGHTS, shippedWeights } from '../../src/players/stratego/weights.js';
import { findFolders } from '../../src/store/folders.js';
import { HumanSetups } from '../../src/training/human-setups.js';
import { raidExamples } from '../../src/training/losses.js';
import { Optimizer, untrainedNetwork } from '../../src/training/optimizer.js';
import { fitPatterns } from '../../src/training/pattern-fit.js';
import { VARIANTS } from '../games/shipped.js';
import { classic, kind, scratchFolder, square, TOURNAMENT } from './positions.js';

const { folder, write } = scratchFolder();

describe('a network', () => {
  it.each([0, 5, 19])('with %i hidden units gets the gradient that nudging each weight gives', (hidden) => {
    const random = seededRandom(hidden);
    const network = untrainedNetwork({ inputs: 4, hidden, outputs: 2 }, random);
    network.weights.set(network.weights.map(() => random() - 0.5));
    const inputs = [0.3, 0, -1, 2];
    const loss = () => 2 * network.run(inputs) - 3 * network.output(1);
    const optimizer = new Optimizer(network);
    const before = loss();
    optimizer.add(inputs, [2, -3]);
    optimizer.gradient.forEach((slope, index) => {
      network.weights[index] += 1e-6;
      expect((loss() - before) / 1e-6).toBeCloseTo(slope, 4);
      network.weights[index] -= 1e-6;
    });
  });

  it('learns exclusive or', () => {
    const network = untrainedNetwork({ inputs: 2, hidden: 12, outputs: 1 }, seededRandom(1));
    const optimizer = new Optimizer(network);
    const cases = [0, 1].flatMap((a) => [0, 1].map((b) => ({ inputs: [a, b], wanted: a ^ b })));
    for (let step = 0; step < 1000; step++) {
      for (const { inputs, wanted } of cases) optimizer.add(inputs, [network.run(inputs) - wanted]);
      optimizer.step(0.01);
    }
    for (const { inputs, wanted } of cases) expect(network.run(inputs)).toBeCloseTo(wanted, 1);
  });
});

describe('the weights', () => {
  it('fit in 2 MB, and have a value for every parameter', () => {
    expect(statSync(SHIPPED_WEIGHTS).size).toBeLessThan(2e6);
    expect(Object.keys(shippedWeights().parameters)).toEqual(Object.keys(STARTING_PARAMETERS));
  });

  it("give each piece of another army the nearest classic piece's role", () => {
    expect(rolesOf(classic)).toEqual([...classic.kinds.keys()]);
    const { strathello } = VARIANTS;
    const classicNames = rolesOf(strathello).map((role) => classic.kinds[role].name);
    expect(
      Object.fromEntries(strathello.kinds.map(({ name }, each) => [name, classicNames[each]])),
    ).toMatchObject({
      Terminator: 'Marshal',
      Equalizer: 'General',
      Decoder: 'Miner',
      Mine: 'Bomb',
      Headquarters: 'Flag',
    });
  });
});

describe('the trainer', () => {
  const train = async (name, seed) => {
    const out = join(folder, name);
    const main = join(findFolders().shipped, 'dist/training/main.js');
    await promisify(execFile)(process.execPath, [
      main,
      '--rounds=1',
      '--deep-rounds=1',
      '--plies=1',
      `--seed=${seed}`,
      '--out',
      out,
    ]);
    return out;
  };

  it('gives the same weights for a seed, which can meet the shipped ones in one process', async () => {
    const [one, again] = await Promise.all([train('one.json', 3), train('again.json', 3)]);
    expect(readFileSync(one, 'utf8')).toBe(readFileSync(again, 'utf8'));
    const marshal = (weights) => createLevel('marshal', seededRandom(1), { thinkMs: 0, nodes: 1 }, weights);
    const stepsWith = async (weights) =>
      (await playGame(TOURNAMENT, { red: marshal(weights), blue: marshal() }, 20)).steps;
    expect(await stepsWith(readWeights(one))).not.toEqual(await stepsWith(shippedWeights()));
  }, 120_000);

  it('finds patterns in set-ups, by which one Bomb gives the Flag away', () => {
    const setupOf = (flag, bombs) => ({
      pieces: classic.homes.red.map((each) => ({
        square: each,
        kind: kind((each === square(flag) && 'F') || (bombs.map(square).includes(each) ? '*' : '9')),
      })),
    });
    const setups = Array.from({ length: 200 }, (_, index) =>
      index % 2 ? setupOf('a1', ['a2', 'b1']) : setupOf('d1', ['c1', 'e1', 'd2']),
    );
    const patterns = fitPatterns(classic, setups, 16, seededRandom(1));
    const indexOf = (name) => patternIndexOf(classic, 'red', square(name));
    const likelihoods = patterns[0].chances.map(() => 1);
    expect(chancesGiven(patterns, likelihoods)[indexOf('g1') + GOAL]).toBeCloseTo(0.25, 1);
    likelihoods.fill(0, indexOf('g2'), indexOf('g2') + SORTS)[indexOf('g2') + OBSTACLE] = 1;
    expect(chancesGiven(patterns, likelihoods)[indexOf('g1') + GOAL]).toBeGreaterThan(0.75);
  });

  it('credits a fallen Flag to the piece that broke its wall and to the one that took it, and to no other', () => {
    const won = { survivor: 'attacker' };
    const history = [
      { from: square('b8'), to: square('a8') },
      { from: square('a8'), to: square('a9'), strike: won },
      { from: square('b9'), to: square('a9'), strike: { survivor: 'neither' } },
      { from: square('a7'), to: square('a9') },
      { from: square('a9'), to: square('a10'), strike: won },
    ];
    const succeeded = (raider, door, goal = 'a10') => {
      const raid = { ply: 0, raider: square(raider), door: square(door), goal: square(goal) };
      return raidExamples([raid], history)[0].target > 0.9;
    };
    expect([succeeded('b8', 'a9'), succeeded('a7', 'a9')]).toEqual([true, true]);
    expect([succeeded('b8', 'b10'), succeeded('c8', 'a9'), succeeded('b8', 'a9', 'b9')]).toEqual([
      false,
      false,
      false,
    ]);
  });

  it("reads people's set-ups front row first, for either side", () => {
    const rows = ['LDDDDDDDDK', 'EEEEEFFFFC', 'GGGGHHHHJJ', 'MBBBBBBIII'];
    write('setups-classic.txt.gz', gzipSync(`${rows.join('')}\r\n`));
    write('setups-barrage.txt.gz', gzipSync(''));
    const setups = new HumanSetups(folder);
    const [red, blue] = COLORS.map((color) => setups.pick(classic, color, seededRandom(1)));
    expect(checkSetup(classic, 'red', red).ok && checkSetup(classic, 'blue', blue).ok).toBe(true);
    expect(red.pieces).toContainEqual({ square: square('a4'), kind: kind('1') });
    expect(blue.pieces).toContainEqual({ square: square('j10'), kind: kind('F') });
  });
});
