import { isDeepStrictEqual } from 'node:util';
import { type ByColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { messageOf } from '../../base/failure.js';
import { malformed, ok } from '../../base/result.js';
import { HUMAN } from '../../game-log/entry.js';
import { makeTimeControl, type TimeControl } from '../../game-log/time-control.js';
import { stratego } from '../../games/stratego/game.js';
import { engineOf } from '../../players/create-player.js';
import { describeTotals } from '../../players/fastplay/tally.js';
import { LEVELS, type Level } from '../../players/player.js';
import type { OwnContext } from '../../ui/context.js';
import { levelRows } from '../../ui/menus/terms.js';
import { presenterOf } from '../../ui/presenters.js';
import { Chooser, type ChooserRow, Progress, Prompt, promptFor } from '../../ui/widgets/dialogs.js';
import type { Plan } from '../plan.js';
import { checkPlayer, pluginsFor } from '../players.js';

export const DEFAULT_LEVEL: Level = 'recruit';
const DEFAULT_GAMES = 100;
/** Fastplay runs many games, so its players think for no longer than this, whatever --think says. */
const FASTPLAY_THINK_MS = 20;
/** The clocks that the Clock row cycles through. Any other can be set under Board and rules. */
const USUAL_CLOCKS: readonly TimeControl[] = [5, 10, 15, 30].map((minutes) => ({
  baseSeconds: 60 * minutes,
  incrementSeconds: 5,
}));

/** Choosing computer players: an opponent, or one for each colour, to watch or to run in fastplay. */
export class PlayersMenu {
  private sides: ByColor<string>;

  constructor(
    private readonly context: OwnContext,
    private readonly plan: Plan,
    /** Starts a game on the practice line. The screen shows `color`, which `own` plays. */
    private readonly start: (color: Color, own: string, opponent: string) => void,
  ) {
    this.sides = { red: plan.options.player ?? HUMAN, blue: DEFAULT_LEVEL };
  }

  /** Picking a level starts the game. The cursor is on the one that was picked last. */
  chooseOpponent(asked: Color | undefined): void {
    const { plan } = this;
    const { tui, choices } = this.context;
    let color = asked ?? (choices.get('playsBlue') ? 'blue' : 'red');
    const opponents = this.computerRows((opponent) => {
      checkPlayer(opponent, plan.ruleset, plan.folders);
      this.start(color, plan.options.player ?? HUMAN, opponent);
      choices.set({ opponent, playsBlue: color === 'blue' });
    });
    const colorRow = (): ChooserRow => ({
      heading: '',
      label: 'You play',
      note: `${COLOR_NAMES[color]}, who moves ${color === 'red' ? 'first' : 'second'}`,
      staysOpen: true,
      pick: () => {
        color = opposite(color);
      },
    });
    const clockRow = (): ChooserRow => {
      const note = plan.clock ? makeTimeControl(plan.clock) : 'none';
      const following = USUAL_CLOCKS[USUAL_CLOCKS.map(makeTimeControl).indexOf(note) + 1];
      return {
        label: 'Clock',
        note: plan.clock ? `${note}: minutes for the game, and seconds more for each move` : note,
        staysOpen: true,
        pick: () => {
          plan.clock = following;
        },
      };
    };
    const last = opponents.findIndex(({ label }) => label === choices.get('opponent'));
    const index = last < 0 ? LEVELS.indexOf(DEFAULT_LEVEL) : last;
    const rows = () => [...opponents, colorRow(), clockRow(), ...this.strategoRows()];
    tui.open(new Chooser('Choose a level, weakest first', rows, index));
  }

  /** What a player who knows the boxed game looks for first. The Game menu has the single rules. */
  private strategoRows(): ChooserRow[] {
    const { context } = this;
    const { tui, choices } = context;
    const { ruleset } = this.plan;
    if (ruleset.game.name !== stratego.name) return [];
    const isTournament = isDeepStrictEqual(ruleset.terms.switches, stratego.presets.tournament);
    const modernRanks = choices.get('modernRanks');
    return [
      {
        label: 'Rules',
        note: presenterOf(context, ruleset.game).describeRules(ruleset.preview('red', { pieces: [] })),
        staysOpen: true,
        pick: () => tui.run(isTournament ? '1994' : 'tournament'),
      },
      {
        label: 'Ranks',
        note: modernRanks ? 'the Marshal is 10, as in newer boxes' : 'the Marshal is 1, as in older boxes',
        staysOpen: true,
        pick: () => choices.set({ modernRanks: !modernRanks }),
      },
    ];
  }

  open(): void {
    this.context.tui.open(new Chooser(`Players for ${this.plan.ruleset.game.title}`, () => this.rows()));
  }

  private rows(): ChooserRow[] {
    const { sides } = this;
    const watching = COLORS.every((color) => sides[color] !== HUMAN);
    const colors = COLORS.map((color) => ({
      label: COLOR_NAMES[color],
      note: sides[color],
      staysOpen: true,
      pick: () => this.choose(color),
    }));
    const color = sides.red !== HUMAN && sides.blue === HUMAN ? 'blue' : 'red';
    const play = {
      heading: '',
      label: watching ? 'Watch' : 'Play',
      pick: () => this.checked(() => this.start(color, sides[color], sides[opposite(color)])),
    };
    const fastplay = {
      label: 'Fastplay...',
      note: 'many games at once, to see which is stronger',
      pick: () => this.checked(() => this.askCount()),
    };
    return [...colors, play, ...(watching ? [fastplay] : [])];
  }

  private choose(color: Color): void {
    const { tui } = this.context;
    const { game } = this.plan.ruleset;
    const assign = (spec: string): undefined => {
      this.sides = { ...this.sides, [color]: spec };
    };
    const engine = engineOf(game.name);
    const hint = 'The command that starts it.';
    const program = new Prompt({
      title: 'Program',
      hint,
      submit: (command) => ok(assign(`exec:${command.trim()}`)),
    });
    const rows = [
      { label: HUMAN, note: 'Someone at this keyboard', pick: () => assign(HUMAN) },
      ...this.computerRows(assign),
      ...(engine.runProgram
        ? [{ label: 'A program...', note: 'One that speaks the UCC protocol', pick: () => tui.open(program) }]
        : []),
    ];
    const index = rows.findIndex(({ label }) => label === this.sides[color]);
    tui.open(new Chooser(COLOR_NAMES[color], () => rows, index));
  }

  private computerRows(pick: (spec: string) => void): ChooserRow[] {
    const { ruleset, folders } = this.plan;
    return [
      ...levelRows(ruleset.game.name, pick),
      ...pluginsFor(ruleset.game, folders).map(({ name }) => ({
        label: name,
        note: 'A plug-in',
        pick: () => pick(name),
      })),
    ];
  }

  private checked(then: () => void): void {
    const { ruleset, folders } = this.plan;
    const specs = Object.values(this.sides);
    const computers = specs.filter((spec) => spec !== HUMAN);
    for (const spec of computers.length > 0 ? computers : specs) checkPlayer(spec, ruleset, folders);
    then();
  }

  private askCount(): void {
    const hint = 'How many games? The colours alternate.';
    const options = { title: 'Fastplay', hint, initial: String(DEFAULT_GAMES) };
    const parse = (text: string) =>
      /^[1-9]\d{0,6}$/.test(text.trim()) ? ok(Number(text)) : malformed('Type a whole number, such as 100.');
    this.context.tui.open(promptFor(options, parse, (games) => void this.fastplay(games)));
  }

  private async fastplay(games: number): Promise<void> {
    const { tui } = this.context;
    const { ruleset, options, folders } = this.plan;
    const progress = new Progress('Fastplay', games);
    tui.open(progress);
    try {
      const { runFastplay } = await import('../../players/fastplay/fastplay.js');
      await runFastplay({
        a: this.sides.red,
        b: this.sides.blue,
        games,
        ruleset,
        maxPlies: options.maxPlies,
        thinkMs: Math.min(options.think, FASTPLAY_THINK_MS),
        seed: options.seed ?? Date.now(),
        plugins: pluginsFor(ruleset.game, folders),
        signal: progress.signal,
        onProgress: (totals) => {
          progress.update(totals.games, describeTotals(totals));
          tui.redraw();
        },
      });
    } catch (error) {
      progress.update(0, [messageOf(error)]);
    }
    progress.stop();
    tui.redraw();
  }
}
