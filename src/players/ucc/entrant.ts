import type { Result } from '../../base/result.js';
import type { Placement, Ruleset, Setup } from '../../games/game.js';
import type { Move } from '../../games/grid.js';
import { RULE_TITLES } from '../../games/stratego/rules.js';
import { parseSetupRow, SETUP_ROWS, UCC_VARIANT } from '../../games/stratego/ucc.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { Forfeit } from '../player.js';
import type { Outsider } from '../roster.js';
import { STARTING_FACTOR } from '../roster.js';
import {
  makeBoardRows,
  makeFirstLine,
  makeMove,
  makeOutcome,
  parseReportedMove,
  QUIT,
  START,
  SURRENDER,
} from './protocol.js';
import { Subprocess } from './subprocess.js';

/** A program that speaks the UCC protocol, with us as its referee. Each game starts it anew. */
export class Entrant implements Outsider<StrategoView> {
  private program: Subprocess | undefined;
  /** The ply at which it should next be asked, and its last move in its own words. */
  private due = 0;
  private said: string | undefined;

  constructor(
    private readonly command: string,
    private readonly patienceMs: number,
  ) {}

  objectionTo(ruleset: Ruleset<StrategoView>): string | undefined {
    return objectionTo(ruleset.preview('red', { pieces: [] }));
  }

  async setUp(view: StrategoView): Promise<Setup> {
    const { variant, color } = view;
    const objection = objectionTo(view);
    if (objection) throw new Forfeit(objection);
    this.close();
    const program = new Subprocess(this.command);
    this.program = program;
    this.due = color === 'red' ? 0 : 1;
    this.said = undefined;
    program.write([makeFirstLine(variant, color)]);
    const pieces: Placement[] = [];
    for (let row = 0; row < SETUP_ROWS; row++) {
      const line = await program.readLine(this.patienceMs * STARTING_FACTOR);
      pieces.push(...understood(parseSetupRow(variant, color, row, line)));
    }
    return { pieces };
  }

  async move(view: StrategoView): Promise<Move> {
    const { program, said } = this;
    const { variant, history, plies } = view;
    if (!program || plies !== this.due)
      throw new Forfeit('cannot join a game that it did not set up and play itself.');
    const [own, theirs] = [history[plies - 2], history[plies - 1]];
    program.write([
      ...(own ? [`${said} ${makeOutcome(variant, own)}`] : []),
      theirs ? `${makeMove(variant, theirs)} ${makeOutcome(variant, theirs)}` : START,
      ...makeBoardRows(view),
    ]);
    this.said = (await program.readLine(this.patienceMs)).trim();
    this.due += 2;
    if (this.said === SURRENDER) throw new Forfeit('surrenders.');
    return understood(parseReportedMove(variant, this.said));
  }

  close(): void {
    this.program?.close(QUIT);
    this.program = undefined;
  }
}

function objectionTo({ variant, rules }: StrategoView): string | undefined {
  if (variant.name !== UCC_VARIANT)
    return `plays only the ${UCC_VARIANT} variant, as the UCC protocol has no other.`;
  if (!rules['defender-occupies']) return undefined;
  return `cannot be told of ${RULE_TITLES['defender-occupies']} in the UCC protocol. Turn that rule off.`;
}

function understood<T>(answer: Result<T>): T {
  if (!answer.ok) throw new Forfeit(`gave a bad answer: ${answer.reason}`);
  return answer.value;
}
