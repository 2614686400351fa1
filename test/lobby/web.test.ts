import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backstab } from '../../src/games/backstab/game.js';
import { conditionsOf } from '../../src/lobby/protocol/shapes.js';
import { findFolders } from '../../src/store/folders.js';
import { loadVariant } from '../../src/store/variants.js';
import { CONDITIONS, play, startServer } from './fixtures.js';

const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

test('the site is read-only, escapes what players write, and shows no e-mail address', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const alice = await lobby.register('alice', { email: 'alice@example.org' });
  await alice.ask({ type: 'post', at: Date.now(), text: '<script>alert(1)</script>' }, 'news');
  await alice.ask({ type: 'organise', name: '</title><img src=x>', conditions: CONDITIONS }, 'news');

  for (const path of ['/', '/tournaments/1', '/games?player=ALICE&before=x']) {
    const response = await fetch(web + path);
    expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
    const page = await response.text();
    expect(page).toContain('alice');
    expect(page).not.toMatch(/<script|<img|example\.org/);
  }
  for (const path of [
    '/games/9',
    '/games/99999999999999999999',
    '/games?player=%00',
    '/lobby.db',
    '//',
    '/%zz',
  ]) {
    expect((await fetch(web + path)).status, path).toBe(404);
  }
  expect((await fetch(web, { method: 'POST' })).status).toBe(405);
});

test('a game other than Stratego is drawn from its own description', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const conditions = conditionsOf(loadVariant(backstab, 'standard', findFolders('/nonexistent')));
  const { id } = await lobby.startGame(conditions, { red: [], blue: [] });
  const page = await (await fetch(`${web}/games/${id}`)).text();
  expect(page.match(/class="piece (red|blue) disc"/g)).toHaveLength(4);
});

test('a reader who asks too often is told to wait', async () => {
  const web = await (
    await startServer({ exemptLoopback: false, webRate: { everyMs: 3_600_000, burst: 1 } })
  ).openWeb();
  expect([(await fetch(web)).status, (await fetch(web)).status]).toEqual([200, 429]);
});

test('in Chromium, with scripts off: follow a game live, then step through it', async ({ skip }) => {
  if (!CHROMIUM) skip('There is no chromium on PATH.');
  const lobby = await startServer({ silenceMs: Infinity });
  const web = await lobby.openWeb();
  const { alice, bob } = await lobby.startGame();
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ javaScriptEnabled: false });
  page.setDefaultTimeout(60_000);

  await page.goto(web);
  await page.getByRole('link', { name: 'Watch' }).click();
  await page.getByTitle("a4: Red's hidden piece").waitFor();
  await play(alice, bob, 'a4-a5 a7-a6 a5-a6');
  // The page reloads itself.
  await page.getByText('Marshal takes Captain').waitFor();
  await page.getByTitle("a6: Red's Marshal").waitFor();
  await expect.poll(() => page.getByTitle('hidden piece').count(), { timeout: 60_000 }).toBe(78);

  bob.send({ type: 'concede' });
  await page.getByText('bob conceded').waitFor();
  await page.getByRole('link', { name: 'First' }).click();
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('After 1 of 3 plies').waitFor();
  expect(await page.getByTitle('hidden piece').count()).toBe(0);
  const tile = await page.getByTitle("a5: Red's Marshal").boundingBox();
  expect(Math.min(tile.width, tile.height)).toBeGreaterThan(25);

  await page.getByRole('link', { name: 'Lobby' }).click();
  await page.getByRole('row', { name: '1 alice 1516 1 0 0' }).waitFor();
});
