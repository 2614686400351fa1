/** The two stages of training. Shallow games are three times as quick, but a deep search needs other parameters. */
import { SEARCH_LEVELS } from '../players/stratego/engine.js';
import type { LevelConfig } from '../players/stratego/search-player.js';

export interface Stage {
  readonly level: LevelConfig;
  /** The positions to search for a move, beyond the first two plies. */
  readonly nodes: number;
  /** How far the two sides of a game shift the parameters, on the scale of `shifted`. */
  readonly perturbation: number;
  /** The factor on the networks' rates. */
  readonly pace: number;
  /** The policy's gradient assumes that every move was scored, and that one was drawn by the policy's own chances. */
  readonly teachesPolicy: boolean;
}

export const SHALLOW: Stage = {
  level: { depth: 2, learnt: true, noise: 1 },
  nodes: 0,
  perturbation: 0.33,
  pace: 1,
  teachesPolicy: true,
};

export const DEEP: Stage = {
  level: SEARCH_LEVELS.marshal,
  nodes: 2500,
  perturbation: 0.42,
  pace: 0.3,
  teachesPolicy: false,
};
