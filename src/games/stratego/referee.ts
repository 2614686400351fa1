import { type ByColor, byColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { OK, ok, type Result } from '../../base/result.js';
import { type Ending, type Referee, reasonOf, type Step } from '../game.js';
import { allSquares, codeOf, isOnBoard, type Move, makeSquare, moveOf, type Square } from '../grid.js';
import {
  type Cell,
  colorOf,
  EMPTY,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
  sideIn,
  sideOf,
  UNKNOWN,
  withKind,
} from './cell.js';
import { checkArmyPossible, isOutOfReach, mayBeStuck, wallKinds } from './claims.js';
import { newMoveList, type Position } from './position.js';
import { explainIllegalMove, refuse } from './refusals.js';
import { QUIET_DRAW_PLIES } from './rules.js';
import { type Action, packStep, unpackStep } from './step.js';
import { isMobile, kindOf, remainingArmy, survivorOf } from './variant.js';
import type { Piece, Ply, StrategoView } from './view.js';

const DEAD_POSITION: Ending = { winner: null, reason: 'draw', detail: 'neither side can win any more' };
const LAST_PAIR: Ending = { winner: null, reason: 'draw', detail: 'the last movable pieces fell together' };

/** Checks steps and plays them on a position in which some ranks may be unknown. */
export class StrategoReferee implements Referee<StrategoView> {
  ending: Ending | undefined;
  /** A strike that waits for the defender's rank. */
  striking: Move | undefined;
  reversiblePlies = 0;
  private history: Ply[] = [];
  /** A very long game repeats a few hundred moves, so its history shares one object for each. */
  private readonly sharedPlies = new Map<number, Ply>();
  /** Losses since play began, which both players know. */
  private readonly lost: ByColor<number[]>;
  private readonly moveList = newMoveList();
  private legal: Uint16Array;
  private hopeless: readonly Color[] = [];

  constructor(
    private readonly position: Position,
    /** For each side whose ranks are known: how many of each kind it had lost before play began. */
    private readonly known: Partial<ByColor<readonly number[]>>,
  ) {
    this.lost = byColor(() => position.variant.kinds.map(() => 0));
    this.legal = this.listMoves();
  }

  get actor(): Color {
    return this.striking ? opposite(this.turn) : this.turn;
  }

  get plies(): number {
    return this.history.length;
  }

  owed(): Step | undefined {
    const action = this.owedAction();
    return action && packStep(action);
  }

  moves(): Move[] {
    return [...this.legal].map(moveOf);
  }

  stepFor(move: Move): Result<Step> {
    const { board, variant } = this.position;
    const { from, to } = move;
    if (this.ending) return refuse('game-over');
    if (this.striking) return refuse('strike-pending');
    if (!isOnBoard(variant, from) || !isOnBoard(variant, to)) return refuse('off-board');
    if (!this.legal.includes(codeOf(from, to))) return explainIllegalMove(this.position, move);
    if (board.at(to) === EMPTY) return ok(packStep({ type: 'move', from, to }));
    return ok(packStep({ type: 'strike', from, to, kind: kindIn(board.at(from)) }));
  }

  apply(step: Step): string | undefined {
    return reasonOf(this.play(step));
  }

  /** The piece keeps its mark of having moved: both players have seen that it is no Bomb. */
  takeBack(): void {
    const { position } = this;
    const ply = this.history.at(-1);
    if (!ply) return;
    const piece = position.board.at(ply.to);
    position.unmake();
    position.board.set(ply.from, piece);
    // Earlier views share the old array.
    this.history = this.history.slice(0, -1);
    this.reversiblePlies--;
    this.legal = this.listMoves();
  }

  skipTurn(): void {
    this.position.pass();
    this.reversiblePlies = 0;
    this.legal = this.listMoves();
  }

  view(color: Color, open = false): StrategoView {
    const { position, known } = this;
    const seen = open ? COLORS : [color];
    const choosing =
      !this.ending && !this.striking && color === this.turn && known[color] && !this.owedAction();
    return {
      color,
      turn: this.turn,
      plies: this.plies,
      moves: choosing ? this.moves() : [],
      variant: position.variant,
      rules: position.rules,
      pieces: allSquares(position.variant).map((square) => pieceSeen(position.board.at(square), seen)),
      lost: byColor((side) => {
        const earlier = seen.includes(side) ? known[side] : undefined;
        return this.lost[side].map((count, kind) => count + (earlier?.[kind] ?? 0));
      }),
      history: this.history,
      striking: this.striking,
      quietPlies: position.quietPlies,
      hopeless: this.hopeless,
      lastPairDraws: position.rules['last-pair-draw'],
    };
  }

  squares(): ByColor<Square[]> {
    return byColor((color) => this.position.squaresOf(sideOf(color)));
  }

  /** Seats compare digests of this over the line, so its form is part of the protocol. */
  summary(): string {
    const { variant, board, quietPlies } = this.position;
    const cells = allSquares(variant).map((square) => {
      const cell = board.at(square);
      return cell === EMPTY || cell & REVEALED ? cell : withKind(cell, UNKNOWN);
    });
    const { plies, turn, striking, lost, hopeless } = this;
    return JSON.stringify({ plies, turn, cells, striking, lost, quietPlies, hopeless });
  }

  private get turn(): Color {
    return colorOf(this.position.side);
  }

  private listMoves(): Uint16Array {
    return this.moveList.subarray(0, this.position.listMoves(this.moveList));
  }

  private owedAction(): Action | undefined {
    const { position, striking } = this;
    if (this.ending || !this.known[this.actor]) return undefined;
    if (striking) return { type: 'defend', kind: kindIn(position.board.at(striking.to)) };
    if (this.mayClaimOutOfReach() && isOutOfReach(position, this.lost[opposite(this.turn)])) {
      return { type: 'out-of-reach' };
    }
    return this.legal.length === 0 ? { type: 'no-move' } : undefined;
  }

  private mayClaimOutOfReach(): boolean {
    return this.position.variant.goalOnly && !this.hopeless.includes(opposite(this.turn));
  }

  private check(action: Action): Result {
    const { position, striking, actor } = this;
    const name = COLOR_NAMES[actor];
    if (striking) {
      return action.type === 'defend'
        ? this.checkRank(striking.to, action.kind)
        : refuse('defence-owed', name);
    }
    const owesClaim = this.owedAction()?.type === 'out-of-reach';
    if (owesClaim && action.type !== 'out-of-reach') return refuse('claim-owed', name);
    switch (action.type) {
      case 'move':
      case 'strike':
        return this.checkMove(action);
      case 'defend':
        return refuse('not-struck', name);
      case 'no-move':
        return mayBeStuck(position, this.legal, this.lost[actor]) ? OK : refuse('has-move', name);
      case 'out-of-reach': {
        const walled = wallKinds(position.variant, actor, this.lost[opposite(actor)]).length > 0;
        const credible = this.known[actor] ? owesClaim : walled && this.mayClaimOutOfReach();
        return credible ? OK : refuse('false-claim', name);
      }
    }
  }

  private checkMove(action: Action & Move): Result {
    const { board, variant } = this.position;
    const { from, to } = action;
    if (!this.legal.includes(codeOf(from, to))) return explainIllegalMove(this.position, action);
    const flags = board.adjacent(from, to) ? MOVED : MOVED | RAN;
    const occupied = board.at(to) !== EMPTY;
    if (action.type === 'strike') {
      return occupied
        ? this.checkRank(from, action.kind, flags)
        : refuse('no-target', makeSquare(variant, to));
    }
    if (occupied) return refuse('no-attacker', makeSquare(variant, to));
    return this.checkPiece(from, board.at(from) | flags);
  }

  /** `flags` are those that the piece gains by the step that is being checked. */
  private checkRank(square: Square, kind: number, flags = 0): Result {
    const { board, variant } = this.position;
    const cell = board.at(square) | flags;
    if (kindIn(cell) === kind) return OK;
    const { name, movement } = kindOf(variant, kind);
    const place = makeSquare(variant, square);
    if (kindIn(cell) !== UNKNOWN)
      return refuse('wrong-rank', place, kindOf(variant, kindIn(cell)).name, name);
    if (cell & MOVED && movement === 'still') return refuse('has-moved', place, name);
    if (cell & RAN && movement !== 'run') return refuse('has-run', place, name);
    return this.checkPiece(square, withKind(cell, kind) | REVEALED);
  }

  /** Checks that the actor's army could hold `cell` in place of the piece that is on the square. */
  private checkPiece(square: Square, cell: Cell): Result {
    const { position, actor } = this;
    const old = position.board.at(square);
    if (this.known[actor] || cell === old) return OK;
    const pieces = position.piecesOf(sideOf(actor)).map((piece) => (piece === old ? cell : piece));
    return checkArmyPossible(position.variant, actor, this.lost[actor], pieces);
  }

  private play(step: Step): Result {
    if (this.ending) return refuse('game-over');
    const action = unpackStep(this.position.variant, step);
    if (!action) return refuse('unknown-step');
    const checked = this.check(action);
    if (!checked.ok) return checked;
    const enemy = opposite(this.turn);
    // A strike or a run shows a rank, and a claim tells of hidden pieces too.
    const harmless = action.type === 'move' && this.position.board.adjacent(action.from, action.to);
    this.reversiblePlies = harmless ? this.reversiblePlies + 1 : 0;
    switch (action.type) {
      case 'move':
        this.makePly(this.quietPly(action));
        break;
      case 'strike':
        this.position.board.reveal(action.from, action.kind);
        this.striking = { from: action.from, to: action.to };
        break;
      case 'defend':
        if (this.striking) this.resolveStrike(this.striking, action.kind);
        break;
      case 'no-move':
        this.ending = this.hopeless.includes(enemy) ? DEAD_POSITION : { winner: enemy, reason: 'no-moves' };
        break;
      case 'out-of-reach':
        this.hopeless = [...this.hopeless, enemy];
        if (this.hopeless.length === COLORS.length) this.ending = DEAD_POSITION;
        break;
    }
    return OK;
  }

  private quietPly({ from, to }: Move): Ply {
    const key = 2 * codeOf(from, to) + this.position.side;
    const ply = this.sharedPlies.get(key) ?? { color: this.turn, from, to };
    this.sharedPlies.set(key, ply);
    return ply;
  }

  private resolveStrike(move: Move, defender: number): void {
    const { position, turn } = this;
    const attacker = kindIn(position.board.at(move.from));
    const survivor = survivorOf(position.variant, attacker, defender);
    if (survivor !== 'attacker') this.countLoss(turn, attacker);
    if (survivor !== 'defender') this.countLoss(opposite(turn), defender);
    position.board.reveal(move.to, defender);
    this.striking = undefined;
    this.makePly({ color: turn, ...move, strike: { attacker, defender, survivor } });
  }

  private countLoss(color: Color, kind: number): void {
    this.lost[color][kind] = (this.lost[color][kind] ?? 0) + 1;
  }

  /** Goes by the losses, which are public, so that both seats agree. */
  private allMovablesLost(): boolean {
    const { variant } = this.position;
    return COLORS.every((color) =>
      remainingArmy(variant, color, this.lost[color]).every(
        (count, kind) => !count || !isMobile(variant, kind),
      ),
    );
  }

  private makePly(ply: Ply): void {
    this.position.make(codeOf(ply.from, ply.to));
    this.history.push(ply);
    this.legal = this.listMoves();
    if (this.position.goalTaken) {
      this.ending = { winner: ply.color, reason: 'flag' };
    } else if (ply.strike && this.position.rules['last-pair-draw'] && this.allMovablesLost()) {
      this.ending = LAST_PAIR;
    } else if (this.position.drawn) {
      const detail = `${QUIET_DRAW_PLIES / 2} moves each without a strike`;
      this.ending = { winner: null, reason: 'draw', detail };
    }
  }
}

/** A piece as seen by someone who may see the hidden ranks of these colours. */
function pieceSeen(cell: Cell, colors: readonly Color[]): Piece | undefined {
  if (cell === EMPTY) return undefined;
  const color = colorOf(sideIn(cell));
  const moved = (cell & MOVED) !== 0;
  const revealed = (cell & REVEALED) !== 0;
  const kind = kindIn(cell);
  const visible = revealed || (kind !== UNKNOWN && colors.includes(color));
  const piece: Piece = visible ? { color, moved, kind, revealed } : { color, moved };
  return cell & RAN && !revealed ? { ...piece, ran: true } : piece;
}
