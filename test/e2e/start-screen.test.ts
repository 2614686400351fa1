import { expect, it } from 'vitest';
import { KEYS, Screen } from '../support/screen.js';

it('takes a newcomer to a game against the computer, with a hint, and resumes and replays it', async () => {
  const screen = new Screen(['--think', '20']);
  await screen.pick('Practice line', 'Set up as Red', ' Done ');
  await screen.until('YOUR TURN');
  screen.type(KEYS.f6);
  await screen.until(/Hint: [a-j]4 to [a-j]\d/);
  screen.type(KEYS.enter);
  await screen.until(/move 2 +YOUR TURN/);
  await screen.kill();

  const again = new Screen(['--resume'], { home: screen.home });
  await again.until(/move 2 +YOUR TURN/);
  again.enter('/concede');
  await again.until('Game over');
  again.enter('/exit');
  await again.pick('Setup', 'Close the Line');
  await again.until('Choose a line');
  await again.pick('Start', 'Scoreboard');
  await again.until(/classic +you +recruit +0 +1 +0/);
  again.type(KEYS.enter);
  await again.pick('My games', 'lost (conceded)');
  again.type(KEYS.right);
  await again.until("after Red's move 1 of 1");
  again.type(KEYS.end);
  await again.until('Recruit wins: Red conceded.');
});

it('remembers the board and the rules, and says why a port cannot be opened', async () => {
  const screen = new Screen([]);
  await screen.pick('Board and rules', 'Tournament Rules');
  await screen.pick('Board and rules', 'Variant...', 'barrage');
  await screen.until('Next game: barrage');
  await screen.pick('Another port');
  screen.enter('/no/such/port');
  await screen.until(/\/no\/such\/port[\s\S]*stratego ports/);
  screen.type(KEYS.interrupt);
  expect(await screen.exited).toMatchObject({ exitCode: 0 });
  await new Screen([], { home: screen.home }).until('barrage (tournament rules)');
});

it('runs two computer players in fastplay, or to be watched', async () => {
  const screen = new Screen(['--think', '0', '--max-plies', '30']);
  await screen.pick('Players...', 'human', 'Picks any legal move', 'Fastplay...');
  screen.enter('\x154');
  await screen.until('4 games in');
  await screen.until('Esc closes');
  screen.type(KEYS.enter);
  await screen.pick('Players...', 'Watch');
  await screen.until(/The game is drawn|wins|You win/);
});

it('lets two people play Backstab at one keyboard, in plain ASCII', async () => {
  const screen = new Screen([], { env: { LANG: 'C' } });
  await screen.pick('Game...', 'Backstab');
  await screen.until('standard (Backstab)');
  await screen.pick('Players...', 'recruit', 'Someone at this keyboard');
  await screen.until(/Blue +human/);
  screen.type(KEYS.down, KEYS.enter);
  await screen.until('Two players at this keyboard');
  for (const [turn, move] of ['a7 a5', 'a1 a3', 'a5 a4'].entries()) {
    await screen.turn(turn % 2 ? 'Blue' : 'Red', 1 + Math.floor(turn / 2));
    screen.enter(`/${move}`);
  }
  await screen.turn('Blue', 2);
  await screen.until(/X Red +4 =+[\s\S]*O Blue +1 =+/);
  await screen.until(() => screen.face('a3') === 'X*');
  screen.enter('/concede');
  await screen.until('> Red wins: Blue conceded.');
  expect(screen.output).toMatch(/^[\0-\x7f]*$/);
});
