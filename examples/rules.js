// Sets up two armies, tries a move that the rules refuse, and plays a strike.
import { loadRuleset, parseSquare, startGame, stratego } from 'serial-stratego/rules';

const ruleset = loadRuleset(stratego, 'classic', { 'scout-strike': true });
const army = '9999999988\n8887777666\n6555544433\n21S******F';
const setupOf = (color) => ruleset.setupFormat.parse(color, army).value;
const referee = startGame(ruleset, { red: setupOf('red'), blue: setupOf('blue') }).value;

function play(from, to) {
  const step = referee.stepFor({ from: parseSquare(ruleset.grid, from), to: parseSquare(ruleset.grid, to) });
  if (!step.ok) return console.log(step.reason);
  // Some steps leave no choice, such as the defender naming its rank.
  for (let next = step.value; next !== undefined; next = referee.owed()) {
    console.log(`${referee.actor}: ${ruleset.makeStep(next)}`);
    referee.apply(next);
  }
}

play('c4', 'c5');
play('a4', 'a7');
