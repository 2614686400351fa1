import { type ByColor, COLOR_NAMES, COLORS, type Color } from '../base/color.js';
import { messageOf } from '../base/failure.js';
import { ok, problem } from '../base/result.js';
import { describeTotals } from '../players/fastplay/tally.js';
import { LEVELS } from '../players/level.js';
import { rosterOf } from '../players/rosters.js';
import type { Context } from '../ui/context.js';
import { Chooser, type ChooserRow, Progress, Prompt, promptFor } from '../ui/widgets/dialogs.js';
import { checkPlayer, HUMAN, pluginsFor } from './hire.js';
import type { Plan } from './plan.js';

const DEFAULT_GAMES = 100;
/** Fastplay is for many games, so it thinks for less than the usual time unless --think is shorter still. */
const FASTPLAY_THINK_MS = 20;

/** Who plays each colour on the practice line: to play, to watch, or to run in fastplay. */
export class PlayersMenu {
  private sides: ByColor<string>;

  constructor(
    private readonly context: Context,
    private readonly plan: Plan,
    private readonly start: (sides: ByColor<string>) => void,
    opponent: string,
  ) {
    this.sides = { red: plan.player ?? HUMAN, blue: opponent };
  }

  open(): void {
    this.context.tui.open(new Chooser(`Players for ${this.plan.ruleset.game.title}`, () => this.rows()));
  }

  private rows(): ChooserRow[] {
    const { sides } = this;
    const watching = COLORS.every((color) => sides[color] !== HUMAN);
    const seats = COLORS.map((color) => ({
      label: COLOR_NAMES[color],
      note: sides[color],
      staysOpen: true,
      pick: () => this.choose(color),
    }));
    const play = {
      heading: '',
      label: watching ? 'Watch' : 'Play',
      pick: () => this.checked(() => this.start(sides)),
    };
    const fastplay = {
      label: 'Fastplay...',
      note: 'many games, totals only',
      pick: () => this.checked(() => this.askCount()),
    };
    return [...seats, play, ...(watching ? [fastplay] : [])];
  }

  private choose(color: Color): void {
    const { tui, folders } = this.context;
    const { game } = this.plan.ruleset;
    const seat = (spec: string): undefined => {
      this.sides = { ...this.sides, [color]: spec };
    };
    const roster = rosterOf(game.name);
    const row = (label: string, note: string): ChooserRow => ({ label, note, pick: () => seat(label) });
    const hint = 'The command of a program that speaks the UCC protocol.';
    const program = new Prompt({
      title: 'Program',
      hint,
      submit: (command) => ok(seat(`exec:${command.trim()}`)),
    });
    const rows = [
      row(HUMAN, 'Someone at this keyboard'),
      ...LEVELS.map((level) => row(level, roster.levels[level])),
      ...pluginsFor(game, folders).map(({ name }) => row(name, 'A plug-in')),
      ...(roster.runProgram
        ? [{ label: 'exec...', note: 'Another program', pick: () => tui.open(program) }]
        : []),
    ];
    const index = rows.findIndex(({ label }) => label === this.sides[color]);
    tui.open(new Chooser(COLOR_NAMES[color], () => rows, Math.max(0, index)));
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
      /^[1-9]\d{0,6}$/.test(text.trim()) ? ok(Number(text)) : problem('Type a whole number, such as 100.');
    this.context.tui.open(promptFor(options, parse, (games) => void this.fastplay(games)));
  }

  private async fastplay(games: number): Promise<void> {
    const { tui, folders } = this.context;
    const { ruleset, options } = this.plan;
    const { runFastplay } = await import('../players/fastplay/fastplay.js');
    const progress = new Progress('Fastplay', games);
    tui.open(progress);
    try {
      await runFastplay({
        ...{ a: this.sides.red, b: this.sides.blue, games, ruleset, maxPlies: options.maxPlies },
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
