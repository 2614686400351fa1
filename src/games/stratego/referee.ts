import { type ByColor, byColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { ok, problem, type Result } from '../../base/result.js';
import type { Ending, Referee, Step } from '../game.js';
import { allSquares, type Move, makeSquare, type Square } from '../grid.js';
import { codeOf, moveOf } from '../move-code.js';
import {
  belongsTo,
  type Cell,
  colorOf,
  EMPTY,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
  sideOf,
  UNKNOWN,
  withKind,
} from './cell.js';
import { Census } from './census.js';
import { isOutOfReach, mayBeStuck, wallKinds } from './claims.js';
import { newMoveList, type Position } from './position.js';
import { explainRefusal } from './refusal.js';
import { QUIET_DRAW_PLIES } from './rules.js';
import { piecesSeen } from './sight.js';
import { type Act, packStep, unpackStep } from './step.js';
import { kindOf, survivorOf } from './variant.js';
import type { Ply, StrategoView } from './view.js';

const GAME_OVER = 'The game is over.';
const DEAD_END: Ending = { winner: null, reason: 'draw', detail: 'neither side can win any more' };

/** For each side whose ranks are known: how many of each kind it had lost before play began. */
export type KnownSides = Partial<ByColor<readonly number[]>>;

/** Turns steps into moves on a position in which some ranks may be unknown. */
export class StrategoReferee implements Referee<StrategoView> {
  ending: Ending | undefined;
  /** A strike that waits for the defender's rank. */
  striking: Move | undefined;
  private readonly history: Ply[] = [];
  /** Since play began, so known to both players. */
  private readonly lost: ByColor<number[]>;
  private readonly moveList = newMoveList();
  private legal: Uint16Array;
  private hopeless: readonly Color[] = [];

  constructor(
    private readonly position: Position,
    private readonly known: KnownSides,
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
    const act = this.owedAct();
    return act && packStep(act);
  }

  moves(): Move[] {
    return [...this.legal].map(moveOf);
  }

  stepFor(move: Move): Result<Step> {
    const { board, variant } = this.position;
    const { from, to } = move;
    if (this.ending) return problem(GAME_OVER);
    if (this.striking) return problem('A strike is still being settled.');
    const exists = (square: Square) => square >>> 0 === square && square < variant.width * variant.height;
    if (!exists(from) || !exists(to)) return problem('That square is off the board.');
    if (!this.legal.includes(codeOf(from, to))) return problem(explainRefusal(this.position, move));
    if (board.at(to) === EMPTY) return ok(packStep({ type: 'move', from, to }));
    return ok(packStep({ type: 'strike', from, to, kind: kindIn(board.at(from)) }));
  }

  apply(step: Step): string | undefined {
    if (this.ending) return GAME_OVER;
    const act = unpackStep(this.position.variant, step);
    if (!act) return 'That is no step of this game.';
    const objection = this.objectionTo(act);
    if (objection === undefined) this.play(act);
    return objection;
  }

  /** No rule of ours allows this, but other people's records leave out a turn that was lost on time. */
  skipTurn(): void {
    this.position.pass();
    this.legal = this.listMoves();
  }

  view(color: Color, open = false): StrategoView {
    const { position, known } = this;
    const seen = open ? COLORS : [color];
    const choosing = !this.ending && !this.striking && color === this.turn && known[color] && !this.owedAct();
    return {
      color,
      turn: this.turn,
      plies: this.plies,
      moves: choosing ? this.moves() : [],
      variant: position.variant,
      rules: position.rules,
      pieces: piecesSeen(position, seen),
      lost: byColor((side) => {
        const earlier = seen.includes(side) ? known[side] : undefined;
        return this.lost[side].map((count, kind) => count + (earlier?.[kind] ?? 0));
      }),
      history: this.history,
      striking: this.striking,
      quietPlies: position.quietPlies,
      hopeless: this.hopeless,
    };
  }

  squares(): ByColor<Square[]> {
    const { variant, board } = this.position;
    return byColor((color) =>
      allSquares(variant).filter((square) => belongsTo(board.at(square), sideOf(color))),
    );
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

  private owedAct(): Act | undefined {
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

  private objectionTo(act: Act): string | undefined {
    const { position, striking, actor } = this;
    const name = COLOR_NAMES[actor];
    if (striking) {
      if (act.type !== 'defend') return `${name} must first name the piece that is struck.`;
      return this.objectionToRank(striking.to, act.kind);
    }
    const owesClaim = this.owedAct()?.type === 'out-of-reach';
    if (owesClaim && act.type !== 'out-of-reach') return `${name} did not say that its goal is out of reach.`;
    switch (act.type) {
      case 'move':
      case 'strike':
        return this.objectionToMove(act);
      case 'defend':
        return `No piece of ${name}'s is being struck.`;
      case 'no-move': {
        const census = new Census(position, actor, this.lost[actor]);
        return mayBeStuck(position, this.legal, census) ? undefined : `${name} still has a move.`;
      }
      case 'out-of-reach': {
        const walled = wallKinds(position.variant, actor, this.lost[opposite(actor)]).length > 0;
        const credible = this.known[actor] ? owesClaim : walled && this.mayClaimOutOfReach();
        return credible ? undefined : `${name} has no ground to say that its goal is out of reach.`;
      }
    }
  }

  private objectionToMove(act: Act & Move): string | undefined {
    const { board, variant } = this.position;
    const { from, to } = act;
    if (!this.legal.includes(codeOf(from, to))) return explainRefusal(this.position, act);
    const deeds = board.adjacent(from, to) ? MOVED : MOVED | RAN;
    const occupied = board.at(to) !== EMPTY;
    if (act.type === 'strike') {
      if (!occupied) return `There is nothing to strike on ${makeSquare(variant, to)}.`;
      return this.objectionToRank(from, act.kind, deeds);
    }
    if (occupied) return `A strike on ${makeSquare(variant, to)} must name the attacker.`;
    return this.objectionToPiece(from, board.at(from) | deeds);
  }

  private objectionToRank(square: Square, kind: number, deeds = 0): string | undefined {
    const { board, variant } = this.position;
    const cell = board.at(square) | deeds;
    const { name, movement } = kindOf(variant, kind);
    const piece = `The piece on ${makeSquare(variant, square)}`;
    if (kindIn(cell) === kind) return undefined;
    if (kindIn(cell) !== UNKNOWN)
      return `${piece} is the ${kindOf(variant, kindIn(cell)).name}, not the ${name}.`;
    if (cell & MOVED && movement === 'still') return `${piece} has moved, so it is no ${name}.`;
    if (cell & RAN && movement !== 'run') return `${piece} has run, so it is no ${name}.`;
    return this.objectionToPiece(square, withKind(cell, kind) | REVEALED);
  }

  /** Why the actor's army cannot hold this piece in place of the one now on the square. */
  private objectionToPiece(square: Square, cell: Cell): string | undefined {
    const { position, actor } = this;
    if (this.known[actor] || cell === position.board.at(square)) return undefined;
    return new Census(position, actor, this.lost[actor], { square, cell }).contradiction();
  }

  private play(act: Act): void {
    const enemy = opposite(this.turn);
    switch (act.type) {
      case 'move':
        this.complete({ color: this.turn, from: act.from, to: act.to });
        break;
      case 'strike':
        this.reveal(act.from, act.kind);
        this.striking = { from: act.from, to: act.to };
        break;
      case 'defend':
        if (this.striking) this.settle(this.striking, act.kind);
        break;
      case 'no-move':
        this.ending = this.hopeless.includes(enemy) ? DEAD_END : { winner: enemy, reason: 'no-moves' };
        break;
      case 'out-of-reach':
        this.hopeless = [...this.hopeless, enemy];
        if (this.hopeless.length === COLORS.length) this.ending = DEAD_END;
        break;
    }
  }

  private reveal(square: Square, kind: number): void {
    const { board } = this.position;
    board.set(square, withKind(board.at(square), kind) | REVEALED);
  }

  private settle(move: Move, defender: number): void {
    const { position, turn } = this;
    const attacker = kindIn(position.board.at(move.from));
    const survivor = survivorOf(position.variant, attacker, defender);
    if (survivor !== 'attacker') this.countLoss(turn, attacker);
    if (survivor !== 'defender') this.countLoss(opposite(turn), defender);
    this.reveal(move.to, defender);
    this.striking = undefined;
    this.complete({ color: turn, ...move, strike: { attacker, defender, survivor } });
  }

  private countLoss(color: Color, kind: number): void {
    this.lost[color][kind] = (this.lost[color][kind] ?? 0) + 1;
  }

  private complete(ply: Ply): void {
    this.position.make(codeOf(ply.from, ply.to));
    this.history.push(ply);
    this.legal = this.listMoves();
    if (this.position.goalTaken) {
      this.ending = { winner: ply.color, reason: 'flag' };
    } else if (this.position.drawn) {
      this.ending = {
        winner: null,
        reason: 'draw',
        detail: `${QUIET_DRAW_PLIES / 2} moves each without a strike`,
      };
    }
  }
}
