import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type Server,
  STATUS_CODES,
} from 'node:http';
import { quoted } from '../../base/text.js';
import { parseCount } from '../../game-log/record.js';
import { type Limits, RateLimiter } from '../limits.js';
import type { LobbyServer } from '../server/server.js';
import { limitConnections, originOf } from '../transport/connection-limits.js';
import { gamePage, gameRecord } from './game-page.js';
import { html, layout, type WebPage } from './html.js';
import { howToJoin, type Joining, PROGRAM_FILE } from './joining.js';
import { gamesPage, homePage, playersPage, tournamentPage } from './list-pages.js';
import { STYLE } from './style.js';

const TIMEOUT_MS = 10_000;
/** Pages are made on the thread that relays moves, so all readers together get this share of its time. */
const TIME_SHARE = { everyMs: 5, burst: 1000 };

const RETRY_SECONDS = 5;
const NO_SUCH_PAGE = 'This site has no such page.';

const HEADERS = {
  allow: 'GET, HEAD',
  'content-security-policy':
    "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; frame-src 'self'; frame-ancestors 'self'",
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};

interface Payload {
  readonly content: string | Buffer;
  readonly headers: OutgoingHttpHeaders;
}

type Reply = (WebPage | Payload) & { readonly status?: number };

const STYLE_SHEET: Payload = {
  content: STYLE,
  headers: { 'content-type': 'text/css; charset=utf-8', 'cache-control': 'max-age=3600' },
};

/** The read-only web page. The caller makes it listen. */
export function openSite(
  lobby: LobbyServer,
  /** Called for each page, since a renewal changes the fingerprint. */
  invitation: () => Joining,
  limits: Limits,
  log: (text: string) => void,
): Server {
  const readers = new RateLimiter<string>(limits.webRate);
  const workMs = new RateLimiter<'all'>(TIME_SHARE);

  const answer = ({ method, socket, headers }: IncomingMessage, url: URL | null): Reply => {
    if (method !== 'GET' && method !== 'HEAD') return errorReply(405, 'These pages can only be read.');
    if (!readers.take(originOf(socket.remoteAddress, limits)))
      return errorReply(429, 'Your address has asked for too many pages. This one will try again.');
    if (!url) return errorReply(404, NO_SUCH_PAGE);
    if (url.pathname === '/style.css') return STYLE_SHEET;
    if (!workMs.take('all')) return errorReply(503, 'The server is busy. This page will try again.');
    const start = performance.now();
    try {
      // A page must not show anything that a crash would lose.
      lobby.store.db.commit();
      return replyTo(lobby, url, invitation, headers.host);
    } catch (error) {
      log(`The web page failed: ${error}`);
      return errorReply(500, "The page could not be made. The fault was reported to the server's owner.");
    } finally {
      workMs.charge('all', performance.now() - start);
    }
  };

  const timeouts = {
    headersTimeout: TIMEOUT_MS,
    requestTimeout: TIMEOUT_MS,
    connectionsCheckingInterval: TIMEOUT_MS,
  };
  const server = createServer(timeouts, (request, response) => {
    const url = URL.parse(request.url ?? '', 'http://lobby');
    const reply = answer(request, url);
    const { content, headers } = 'content' in reply ? reply : payloadOf(reply, isFramed(url));
    response.writeHead(reply.status ?? 200, { ...HEADERS, ...headers }).end(content);
  });
  server.setTimeout(TIMEOUT_MS);
  limitConnections(server, limits.webConnections, limits);
  return server;
}

function replyTo(lobby: LobbyServer, url: URL, invitation: () => Joining, hostHeader?: string): Reply {
  const { store, presence, rooms } = lobby;
  const { pathname, searchParams } = url;
  const number = (name: string): number | undefined => parseCount(searchParams.get(name) ?? undefined);
  const missing = (why: string): Reply => errorReply(404, why);

  if (pathname === '/') return homePage(store, presence, howToJoin(invitation(), hostHeader));
  const program = pathname === `/${PROGRAM_FILE}` && invitation().program;
  if (program) return download(PROGRAM_FILE, 'application/gzip', program);
  if (pathname === '/players') return playersPage(store, searchParams.get('name') ?? '');
  if (pathname === '/games') {
    const name = searchParams.get('player');
    const player = name === null ? undefined : store.accounts.named(name);
    if (name !== null && !player) return missing(`No player is called ${quoted(name)}.`);
    return gamesPage(store, presence, player, number('before'));
  }
  const [, kind, digits, extension] = /^\/(games|tournaments)\/(\d+)(\.game)?$/.exec(pathname) ?? [];
  const id = parseCount(digits);
  if (id === undefined || (extension && kind !== 'games')) return missing(NO_SUCH_PAGE);
  if (kind === 'tournaments') {
    const tournament = store.tournaments.find(id);
    return tournament ? tournamentPage(tournament) : missing(`There is no tournament ${id}.`);
  }
  const game = rooms.publicView(id);
  if (!game) return missing(`There is no game ${id}.`);
  if (!extension) {
    const asked = { ply: number('ply'), paused: searchParams.has('paused'), framed: isFramed(url) };
    return gamePage(game, asked, store.tournaments.ofGame(id));
  }
  const record = gameRecord(game);
  if (record) return download(`${id}.game`, 'text/plain; charset=utf-8', record);
  return missing(`Game ${id} has no record, as it ${game.fixture.outcome ? 'never began' : 'is not over'}.`);
}

function isFramed(url: URL | null): boolean {
  return url?.searchParams.has('framed') ?? false;
}

function download(name: string, type: string, content: string | Buffer): Payload {
  return {
    content,
    headers: { 'content-type': type, 'content-disposition': `attachment; filename="${name}"` },
  };
}

function payloadOf(page: WebPage, framed: boolean): Payload {
  const refresh = page.refreshSeconds === undefined ? {} : { refresh: `${page.refreshSeconds}` };
  return {
    content: layout(page, framed).markup,
    headers: { 'content-type': 'text/html; charset=utf-8', ...refresh },
  };
}

function errorReply(status: number, why: string): Reply {
  const title = STATUS_CODES[status] ?? '';
  const body = html`<h1>${title}</h1><p>${why}</p><p><a href="/">Back to the lobby</a></p>`;
  const temporary = status === 429 || status === 503;
  return { status, title, body, refreshSeconds: temporary ? RETRY_SECONDS : undefined };
}
