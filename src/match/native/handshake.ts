/**
 * From two seats that have just met to a game that both are committed to. Red commits first, once both
 * are ready, so a game that never found its opponent leaves no record. Blue commits in reply.
 */
import { isDeepStrictEqual } from 'node:util';
import { COLOR_NAMES } from '../../base/color.js';
import { quoted } from '../../base/text.js';
import { digestOf } from '../../game-log/digest.js';
import { ID_BYTES } from '../../game-log/entry.js';
import type { Game, Ruleset, Setup, View } from '../../games/game.js';
import { differences } from '../differences.js';
import type { Seat } from '../seat.js';
import { type MessageOf, type SavedBoard, type Send, VARIANT_DIGEST_BYTES } from './message.js';

type Terms = MessageOf<'terms'>;

interface Offer<V extends View> {
  readonly terms: Terms;
  readonly game: Game<V>;
}

/** All of this starts afresh when the link does. */
interface Session<V extends View> {
  toldRuleset?: Ruleset<V>;
  toldReady: boolean;
  /** Red: Blue has asked for the variant. Blue: it is time to ask. */
  wanted?: boolean;
  /** Blue: Red's latest terms, and whether they are now in force here. */
  offer?: Offer<V>;
  adopted?: boolean;
  ready?: MessageOf<'ready'>;
  commitment?: string;
  complaint?: string;
}

export class Handshake<V extends View> {
  private session: Session<V> = { toldReady: false };
  private readonly ownId: string;

  constructor(private readonly seat: Seat<V>) {
    this.ownId = seat.ledger?.header.id ?? seat.randomHex(ID_BYTES);
  }

  get opponentReady(): boolean {
    return this.session.ready !== undefined || this.seat.ledger?.has(this.seat.opponent, 'commit') === true;
  }

  reset(): void {
    this.session = { toldReady: false };
  }

  hear(message: MessageOf<'terms' | 'want' | 'variant' | 'ready' | 'unready' | 'commit'>): void {
    const { seat, session } = this;
    const choosing = seat.color === 'blue' && !seat.ledger;
    switch (message.type) {
      case 'terms':
        if (choosing) this.hearTerms(message);
        return;
      case 'variant':
        if (choosing && session.offer && !session.adopted) this.adopt(session.offer, [message.text]);
        return;
      case 'want':
        if (seat.color === 'red') session.wanted = true;
        return;
      case 'ready':
        session.ready = message;
        return;
      case 'unready':
        session.ready = undefined;
        return;
      case 'commit':
        if (seat.ledger) seat.hear(message);
        else session.commitment = message.digest;
    }
  }

  /** Says what the opponent has yet to hear, and commits when all is agreed. */
  speak(send: Send): void {
    const { seat, session } = this;
    if (seat.color === 'red' && session.toldRuleset !== seat.ruleset) {
      session.toldRuleset = seat.ruleset;
      send(this.ownTerms());
    }
    if (session.wanted) {
      session.wanted = false;
      send(seat.color === 'red' ? { type: 'variant', text: seat.ruleset.terms.variant } : { type: 'want' });
    }
    const { setup } = seat;
    if (session.toldReady !== (setup !== undefined)) {
      session.toldReady = setup !== undefined;
      send(setup ? { type: 'ready', saved: this.savedBoard(setup) } : { type: 'unready' });
    }
    if (setup && session.ready && this.boardsAgree(setup, session.ready.saved)) this.commit(setup);
  }

  private commit(setup: Setup): void {
    const { seat, session } = this;
    if (seat.ledger) return;
    if (seat.color === 'red') {
      seat.begin(this.ownId, 'modern', setup);
    } else if (session.offer && session.adopted && session.commitment !== undefined) {
      seat.begin(session.offer.terms.id, 'modern', setup);
      seat.hear({ type: 'commit', digest: session.commitment });
    }
  }

  private ownTerms(): Terms {
    const { game, terms } = this.seat.ruleset;
    const { variant, switches } = terms;
    return {
      type: 'terms',
      id: this.ownId,
      variant: digestOf(variant, VARIANT_DIGEST_BYTES),
      switches: game.switches.reduce((bits, name, bit) => (switches[name] ? bits | (1 << bit) : bits), 0),
      game: game.name,
    };
  }

  private hearTerms(terms: Terms): void {
    const { options, ruleset } = this.seat;
    const game = options.games.find(({ name }) => name === terms.game);
    Object.assign(this.session, { offer: undefined, adopted: false, commitment: undefined });
    if (!game) {
      this.complain(
        `Red wants to play ${quoted(terms.game)}, which this version lacks. Upgrade, or choose another.`,
      );
    } else if (terms.switches >> game.switches.length !== 0) {
      this.complain('Red has chosen a rule that this version lacks. Upgrade, or ask Red to turn it off.');
    } else {
      const offer = { terms, game };
      this.session.offer = offer;
      const known =
        this.adopt(offer, [ruleset.terms.variant]) || this.adopt(offer, options.knownVariants(game));
      this.session.wanted = !known;
    }
  }

  /** False if none of the texts is the variant that the terms name. */
  private adopt({ terms, game }: Offer<V>, texts: readonly string[]): boolean {
    const variant = texts.find((text) => digestOf(text, VARIANT_DIGEST_BYTES) === terms.variant);
    if (variant === undefined) return false;
    const switches = game.switches.map((name, bit) => [name, (terms.switches & (1 << bit)) !== 0]);
    const ruleset = game.parseTerms({ variant, switches: Object.fromEntries(switches) });
    if (!ruleset.ok) {
      this.complain(`Red's variant cannot be played here. ${ruleset.reason}`);
    } else if (ruleset.value.terms.variant !== variant) {
      this.complain("This version reads Red's variant differently. Use the same version on both sides.");
    } else {
      this.session.adopted = true;
      // Blue was ready for other rules, and must not be swept into a game under these.
      if (!isDeepStrictEqual(ruleset.value.terms, this.seat.ruleset.terms)) this.seat.setup = undefined;
      this.seat.adopt(ruleset.value);
    }
    return true;
  }

  private savedBoard({ pieces, saved }: Setup): SavedBoard | undefined {
    if (!saved) return undefined;
    const own = pieces.map(({ square }) => square);
    const board =
      this.seat.color === 'red' ? { red: own, blue: saved.enemy } : { red: saved.enemy, blue: own };
    return { turn: saved.turn, board };
  }

  private boardsAgree(setup: Setup, theirs: SavedBoard | undefined): boolean {
    const trouble = this.mismatch(this.savedBoard(setup), theirs);
    if (trouble) this.complain(`${trouble} Restart, and load the same saved game on both sides, or none.`);
    return !trouble;
  }

  private mismatch(ours: SavedBoard | undefined, theirs: SavedBoard | undefined): string | undefined {
    const { them, ruleset } = this.seat;
    if (!ours) return theirs && `${them} has loaded a saved game, and you have not.`;
    if (!theirs) return `You have loaded a saved game, and ${them} has not.`;
    const squares = differences(ruleset.grid, ours.board, theirs.board);
    if (squares) return `The two saved games differ on ${squares}.`;
    if (ours.turn === theirs.turn) return undefined;
    return `Your saved game has ${COLOR_NAMES[ours.turn]} to move, and ${them}'s does not.`;
  }

  private complain(text: string): void {
    if (this.session.complaint !== text) this.seat.warn(text);
    this.session.complaint = text;
  }
}
