import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { orFail } from '../../src/base/failure.js';
import { backstab } from '../../src/games/backstab/game.js';
import { GAMES } from '../../src/games/catalog.js';
import { stratego } from '../../src/games/stratego/game.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants, loadVariant } from '../../src/store/variants.js';
import { archive, WIDE_NAMES } from '../lobby/archive.js';
import { CONDITIONS, play, startChallenge, startServer, win } from '../lobby/fixtures.js';

const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

const SCREENS = { phone: { width: 360, height: 560 }, desktop: { width: 1280, height: 720 } };

async function openBrowser(skip) {
  if (!CHROMIUM) skip('There is no chromium on PATH.');
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());
  return browser;
}

/** One Scout and one Flag each, on a board of any size. */
function boardOf(width: number, height: number) {
  const rows = ['b', ...'.'.repeat(height - 2), 'r'].map((mark) => `row ${mark.repeat(width)}`);
  const variant = ['variant 1', 'name odd', ...rows, 'piece 9 1 run Scout', 'piece F 1 goal Flag', 'ranks 9'];
  return orFail(stratego.parseTerms({ variant: variant.join('\n'), switches: {} }), 'odd');
}

test('in Chromium, with scripts off: follow a game live, then step through it', async ({ skip }) => {
  const browser = await openBrowser(skip);
  const lobby = await startServer({ silenceMs: Infinity });
  const web = await lobby.openWeb();
  const { alice, bob } = await lobby.startGame();
  const page = await browser.newPage({ javaScriptEnabled: false });
  page.setDefaultTimeout(60_000);

  await page.goto(web);
  await page.getByRole('link', { name: 'Watch' }).click();
  const live = page.frameLocator('iframe');
  await live.getByTitle("a4: Red's hidden piece").waitFor();
  await page.getByRole('link', { name: 'Pause' }).focus();
  await play(alice, bob, 'a4-a5 a7-a6 a5-a6');
  // The frame reloads itself, and the focus stays where it was.
  await live.getByText('Marshal takes Captain').waitFor();
  await live.getByTitle("a6: Red's Marshal").waitFor();
  await expect.poll(() => live.getByTitle('hidden piece').count(), { timeout: 60_000 }).toBe(78);
  expect(await page.locator(':focus').textContent()).toBe('Pause');
  expect(await live.getByRole('link').count()).toBe(0);

  bob.send({ type: 'concede' });
  await live.getByText('bob conceded').waitFor();
  await live.getByRole('link', { name: 'First' }).click();
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('Move 1 of 2').waitFor();
  expect(await page.getByTitle('hidden piece').count()).toBe(0);
  const tile = await page.getByTitle("a5: Red's Marshal").boundingBox();
  expect(Math.min(tile.width, tile.height)).toBeGreaterThan(25);

  await page.getByRole('link', { name: 'Lobby' }).click();
  await page.getByRole('row', { name: '1 alice 1516 1 0 0' }).waitFor();
});

test('in Chromium, every board fits a phone with its controls and last move, and a step moves nothing', async ({
  skip,
}) => {
  const browser = await openBrowser(skip);
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const page = await browser.newPage({ viewport: SCREENS.phone });
  const boxes = () =>
    page.evaluate(() =>
      ['.board', '.steps', '.last-move'].map((part) =>
        document.querySelector(part).getBoundingClientRect().toJSON(),
      ),
    );
  const shipped = GAMES.flatMap((game) => listVariants(game, findFolders('/nonexistent')).variants);
  const sizes = new Map(shipped.map((each) => [`${each.grid.width} ${each.grid.height}`, each]));
  for (const ruleset of [...sizes.values(), boardOf(26, 9), boardOf(9, 26)]) {
    await page.goto(`${web}/games/${archive(lobby.server.store, ruleset)}`);
    const before = await boxes();
    for (const { top, left, bottom, right } of before) {
      const margins = [top, left, SCREENS.phone.height - bottom, SCREENS.phone.width - right];
      expect(Math.min(...margins), ruleset.name).toBeGreaterThanOrEqual(0);
    }
    await page.getByRole('link', { name: 'Back' }).click();
    await page.waitForURL(/ply=1/);
    expect(await boxes(), ruleset.name).toEqual(before);
  }
});

test('in Chromium, axe finds nothing on any page at either size, nothing is cut off, and links are large enough', async ({
  skip,
}) => {
  const browser = await openBrowser(skip);
  const lobby = await startServer({ silenceMs: Infinity });
  const ssh = { address: lobby.address, fingerprint: `SHA256:${'W'.repeat(43)}` };
  const web = await lobby.openWeb(lobby.address, { ssh, program: Buffer.alloc(1) });
  const [red, blue] = [await lobby.register(WIDE_NAMES[0]), await lobby.register(WIDE_NAMES[1])];
  await red.ask({ type: 'post', at: Date.now(), text: 'W'.repeat(80) }, 'news');
  await red.ask({ type: 'organise', name: 'W'.repeat(30), conditions: CONDITIONS }, 'news');
  blue.send({ type: 'manage', tournament: 1, action: 'join' });
  await blue.sync();
  await red.ask({ type: 'manage', tournament: 1, action: 'start' }, 'news');
  await win(red, blue);
  archive(lobby.server.store, loadVariant(backstab, 'moat', findFolders('/nonexistent')));
  await lobby.startGame({ clock: { baseSeconds: 3600, incrementSeconds: 0 } });
  await startChallenge(red, blue);

  const games = ['/games/1?ply=2', '/games/2', '/games/3', '/games/3?paused', '/games/4?paused'];
  const lists = ['/', '/games', `/games?player=${red.name}`, '/players', '/players?name=w', '/tournaments/1'];
  // The two colour schemes are shared between the sizes, which halves the time.
  for (const [viewport, colorScheme] of [
    [SCREENS.phone, 'light'],
    [SCREENS.desktop, 'dark'],
  ]) {
    const page = await browser.newPage({ viewport, colorScheme });
    for (const path of [...games, ...lists, '/nowhere']) {
      await page.goto(web + path);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      const overflowing = await page.evaluate(() =>
        [...document.querySelectorAll('html, .card')]
          .filter((box) => box.scrollWidth > box.clientWidth)
          .map((box) => box.textContent.slice(0, 30)),
      );
      const small = await page.evaluate(
        (least) =>
          [...document.querySelectorAll('a, button, input')]
            .filter((link) => Math.min(link.offsetWidth, link.offsetHeight) < least)
            .map((link) => `${link.textContent}: ${link.offsetWidth} by ${link.offsetHeight}`),
        viewport === SCREENS.phone ? 44 : 24,
      );
      expect.soft([...found, ...overflowing, ...small], `${path} at ${viewport.width} px`).toEqual([]);
    }
  }
});
