/**
 * Two players who have resumed different games cannot pair, since a link that is bound to a game admits
 * nobody else. They meet on a second link, at a table of its own, where they chat and look for an
 * unfinished game that they share. The game's link goes on calling meanwhile.
 */

import { type Color, opposite } from '../../base/color.js';
import { digestOf } from '../../game-log/digest.js';
import { meetingTable } from '../../link/codec/greeting.js';
import { Link, type LinkEvent } from '../../link/link.js';
import type { LocalSide } from '../local-side.js';
import type { GameSeat, SavedSeat } from '../match.js';
import { ConversationSync } from './conversation-sync.js';
import { type Message, makeMessage, parseMessage, SEAT_DIGEST_BYTES, type Send } from './message.js';

/** Keeps the list to a few lines on a slow channel. */
const MAX_LISTED_GAMES = 32;

export class Meeting {
  link: Link;
  private readonly conversation: ConversationSync;
  private readonly send: Send = (message) => this.link.send(makeMessage(message));
  private readonly seats: readonly GameSeat[];
  private shared: GameSeat | undefined;
  private chatting = false;

  constructor(
    private readonly local: LocalSide,
    present: GameSeat,
    /** The games that this side would change to, newest first. */
    private readonly others: readonly SavedSeat[],
    private color: Color = present.color,
  ) {
    this.seats = [present, ...others].slice(0, MAX_LISTED_GAMES);
    this.link = this.openLink();
    this.conversation = new ConversationSync(local);
  }

  /** The game to change to, once nothing is left to send. Leaving sooner would keep the other side waiting. */
  get sharedGame(): SavedSeat | undefined {
    const { deadline, health } = this.link;
    const finished = deadline === Infinity || health.contact === 'quiet';
    return finished ? this.others.find((seat) => seat === this.shared) : undefined;
  }

  receive(bytes: Uint8Array, now: number): void {
    for (const event of this.link.receive(bytes, now)) this.handle(event);
  }

  tick(now: number): void {
    if (this.chatting) this.conversation.flush(this.send, this.link.backlog === 0);
    for (const event of this.link.tick(now)) this.handle(event);
  }

  private openLink(): Link {
    const { markers, table, pacing, entropy } = this.local.options;
    // Both players may have the same colour in their games, so here either will do.
    return new Link({
      color: this.color,
      anyColor: true,
      table: meetingTable(table),
      markers,
      pacing,
      entropy,
    });
  }

  private handle(event: LinkEvent): void {
    switch (event.type) {
      case 'send':
        this.local.send(event.bytes);
        return;
      case 'color-taken':
        this.color = opposite(this.color);
        this.link = this.openLink();
        this.chatting = false;
        return;
      case 'connected':
        this.chatting = true;
        this.shared = undefined;
        this.conversation.reset(this.send);
        // This may not be the opponent that our record names.
        this.local.conversation.opponentName = '';
        this.send({ type: 'games', seats: this.seats.map(({ id, color }) => seatDigest(id, color)) });
        return;
      case 'message':
        this.route(parseMessage(event.payload));
    }
  }

  private route(message: Message | undefined): void {
    switch (message?.type) {
      case 'games':
        this.compare(message.seats);
        return;
      case 'presence':
        this.conversation.receivePresence(message);
        return;
      case 'name':
        this.conversation.receiveName(message);
        return;
      case 'chat-part':
      case 'numbered-chat':
        this.conversation.receiveChat(message);
    }
  }

  private compare(theirs: readonly string[]): void {
    const { local } = this;
    const shared = bestShared(this.seats, theirs);
    this.shared = shared;
    // With a shared game, chat waits for its link. Otherwise leaving this game would send a goodbye here.
    this.chatting = !shared;
    if (!shared) local.warn('You two share no unfinished game. You can chat, or both start a new one.');
    else if (shared === this.seats[0])
      local.inform('The other side has this game too, and is changing to it.');
  }
}

/** Whoever knows a game's id can join it, so the ids of games with other people stay private. */
function seatDigest(id: string, color: Color): string {
  return digestOf(`${id} ${color}`, SEAT_DIGEST_BYTES);
}

/** The game that comes earliest in either list. Both sides work out the same one. */
function bestShared(ours: readonly GameSeat[], theirs: readonly string[]): GameSeat | undefined {
  const shared = ours.flatMap((seat, ourPlace) => {
    const theirPlace = theirs.indexOf(seatDigest(seat.id, opposite(seat.color)));
    return theirPlace < 0 ? [] : [{ seat, place: Math.min(ourPlace, theirPlace) }];
  });
  return shared.sort((a, b) => a.place - b.place || (a.seat.id < b.seat.id ? -1 : 1))[0]?.seat;
}
