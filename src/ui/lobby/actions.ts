import { nameKey } from '../../base/name.js';
import type { Result } from '../../base/result.js';
import { listed } from '../../base/text.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import { type Request, Title } from '../../lobby/protocol/requests.js';
import { MOMENT_EXAMPLES, parseMoment } from '../../lobby/times.js';
import { describePerson, describeSides } from '../../lobby/wording.js';
import type { Tui } from '../tui.js';
import { Chooser, type ChooserRow, chooseOrWarn, Prompt, Question } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';
import type { ConditionsForm } from './conditions-form.js';
import { describeChallenge, openChallengeOf, type Proposed } from './notifications.js';
import { ask } from './questions.js';
import type { Rematch } from './rematch.js';

const LISTED_CHALLENGERS = 5;

/** What a player can do from the lobby, with the dialogs that each action needs. */
export class LobbyActions {
  /** The rematch of the last game that ended in this session. */
  rematch: Rematch | undefined;

  constructor(
    readonly tui: Tui,
    readonly client: LobbyClient,
    private readonly form: ConditionsForm,
    /** Leaves the board that is showing. */
    readonly toLobby: () => void,
    readonly quit: () => void,
  ) {}

  send(request: Request): void {
    const sent = this.client.send(request);
    if (!sent.ok) this.tui.warn(sent.reason);
  }

  /** Sends the request only if the player answers yes. */
  confirm(question: string, request: Request): void {
    this.tui.open(new Question(question, () => this.send(request)));
  }

  challenge(name: string): void {
    const player = this.client.lobby.players.get(nameKey(name));
    if (!name) this.pickOpponent();
    else if (!player) this.tui.warn(`${name} is not here.`);
    else if (player.name === this.client.name) this.tui.warn('That is you. Pick someone else.');
    else if (player.activity === 'playing') this.tui.warn(`${player.name} is playing.`);
    else {
      this.form.open('challenge', `Challenge ${describePerson(player)}`, (conditions, color) =>
        this.send({ type: 'challenge', opponent: player.name, color, conditions }),
      );
    }
  }

  challengeAnyone(): void {
    this.form.open('challenge', 'Challenge anyone', (conditions, color) =>
      this.send({ type: 'open-challenge', color, conditions }),
    );
  }

  rematchItem(): MenuItem {
    const { rematch } = this;
    const offered = rematch?.offeredBy === 'you' ? 'Your offer of a rematch stands.' : undefined;
    return {
      label: rematch?.offeredBy === 'opponent' ? 'Accept Rematch' : 'Rematch',
      command: 'rematch',
      key: 'f8',
      unavailable: rematch ? offered : 'A rematch is for after a game.',
      run: () => rematch && this.send(rematch.request),
    };
  }

  /** Private chat with the last opponent. In the lobby, plain typing goes to everyone. */
  tellItem(): MenuItem {
    const { client, rematch } = this;
    const submit = (text: string): Result => {
      const sent = client.send({ type: 'chat', text });
      if (sent.ok) this.tui.inform(`You, to ${rematch?.opponent}: ${text}`);
      return sent;
    };
    const run = (typed: string) =>
      this.submitOrAsk(typed, `Tell ${rematch?.opponent}`, 'Nobody else sees it.', submit);
    const unavailable = rematch ? undefined : 'You have not played yet.';
    return { label: 'Tell Your Last Opponent...', command: 'tell', unavailable, run };
  }

  /** Watches a game by its number, or by the name of someone in it. */
  watch(wanted: string): void {
    const playedBy = [...this.client.lobby.games.values()].find(({ players }) =>
      [players.red, players.blue].some(({ name }) => nameKey(name) === nameKey(wanted)),
    );
    const game = playedBy?.id ?? (/^\d{1,9}$/.test(wanted) ? Number(wanted) : undefined);
    if (game !== undefined) this.send({ type: 'watch', game });
    else if (wanted) this.tui.warn(`${wanted} is not playing.`);
    else this.pickGame();
  }

  private pickOpponent(): void {
    const rows = [...this.client.lobby.players.values()]
      .filter(({ name, activity }) => name !== this.client.name && activity !== 'playing')
      .map((player) => ({ label: describePerson(player), pick: () => this.challenge(player.name) }));
    chooseOrWarn(this.tui, 'Challenge', rows, 'Nobody is free to play just now. /post says when you can.');
  }

  private pickGame(): void {
    const rows = [...this.client.lobby.games.values()].map((game) => ({
      label: describeSides(game),
      note: game.variant,
      pick: () => this.send({ type: 'watch', game: game.id }),
    }));
    chooseOrWarn(this.tui, 'Watch', rows, 'Nobody is playing just now.');
  }

  /** Shows a challenge in full, with what can be done about it. */
  showChallenge(challenge: Proposed): void {
    const { id, from, to } = challenge;
    const preview = [`The game: ${describeChallenge(challenge, this.client.name)}.`];
    const show = (title: string, ...rows: ChooserRow[]) => this.tui.open(new Chooser(title, () => rows));
    const answer = (label: string, type: 'accept' | 'decline'): ChooserRow => ({
      label,
      preview,
      pick: () => this.send({ type, challenge: id }),
    });
    if (from.name === this.client.name) {
      show(`Your challenge to ${to ? describePerson(to) : 'anyone'}`, answer('Withdraw', 'decline'));
    } else if (to) {
      show(
        `Challenge from ${describePerson(from)}`,
        answer('Accept', 'accept'),
        answer('Decline', 'decline'),
      );
    } else {
      const another = { label: 'Propose another', preview, pick: () => this.challenge(from.name) };
      show(`Open challenge from ${describePerson(from)}`, answer('Accept', 'accept'), another);
    }
  }

  /** Accept, decline and withdraw. Each needs the challenger's name if several are waiting, or the challenge is open. */
  answerItems(): MenuItem[] {
    const all = [...this.client.lobby.challenges.values()];
    const received = all.filter(({ to }) => to?.name === this.client.name);
    const sent = all.filter((each) => !received.includes(each));
    const open: Proposed[] = [...this.client.lobby.players.values()]
      .flatMap((player) => openChallengeOf(player) ?? [])
      .filter(({ from }) => from.name !== this.client.name);
    const item = (label: string, command: string, among: Proposed[]): MenuItem => ({
      label,
      command,
      unavailable: among.length === 0 ? 'There is no such challenge.' : undefined,
      run: (name) => {
        const [only, other] = among.filter((each) =>
          name ? nameKey(each.from.name) === nameKey(name) : !open.includes(each),
        );
        const choices = among.slice(0, LISTED_CHALLENGERS).map(({ from }) => `/${command} ${from.name}`);
        if (only && !other)
          this.send({ type: command === 'accept' ? 'accept' : 'decline', challenge: only.id });
        else this.tui.warn(`Say whose: ${listed(choices, 'or')}.`);
      },
    });
    return [
      item('Accept the Challenge', 'accept', [...received, ...open]),
      item('Decline It', 'decline', received),
      item('Withdraw Yours', 'withdraw', sent),
    ];
  }

  post(typed: string): void {
    const submit = (text: string): Result => {
      const moment = parseMoment(text, new Date());
      if (!moment.ok) return moment;
      return this.client.send({ type: 'post', at: moment.value.at, text: moment.value.rest });
    };
    const hint = `A time, such as ${MOMENT_EXAMPLES}, then a note if you like. Others see it in their own time zone.`;
    this.submitOrAsk(typed, 'I can play at...', hint, submit);
  }

  organise(typed: string): void {
    const hint = 'Its name. Everyone who enters plays everyone else once.';
    ask(this.tui, { title: 'New tournament', hint, initial: typed }, Title, (name) =>
      this.form.open('tournament', name, (conditions) => this.send({ type: 'organise', name, conditions })),
    );
  }

  /** Submits what was typed after a command. If that is nothing, or is refused, it opens a prompt. */
  private submitOrAsk(typed: string, title: string, hint: string, submit: (text: string) => Result): void {
    if (!typed || !submit(typed).ok) this.tui.open(new Prompt({ title, hint, initial: typed, submit }));
  }
}
