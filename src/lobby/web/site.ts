import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import { parseCount } from '../../game-log/record.js';
import { guardGate } from '../server/connection-limits.js';
import { type Limits, originOf } from '../server/limits.js';
import { Allowance } from '../server/rate-limiter.js';
import type { LobbyServer } from '../server/server.js';
import { gamePage } from './game-page.js';
import { html } from './html.js';
import { gamesPage, homePage, tournamentPage } from './list-pages.js';
import { frame, type WebPage } from './parts.js';
import { STYLE } from './style.js';

const PATIENCE_MS = 10_000;
/** Pages are made on the thread that relays moves, so all readers together get this share of its time. */
const TIME_SHARE = { everyMs: 5, burst: 1000 };

const RETRY_SECONDS = 5;

const HEADERS = {
  allow: 'GET, HEAD',
  'content-security-policy': "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
};

interface Reply {
  readonly status: number;
  readonly type: 'text/html' | 'text/css';
  readonly body: string;
}

/** The read-only web page. The caller makes it listen. */
export function openSite(lobby: LobbyServer, limits: Limits, log: (text: string) => void): Server {
  const readers = new Allowance<string>(limits.webRate);
  const workMs = new Allowance<'all'>(TIME_SHARE);

  const answer = ({ method, socket, url: target = '' }: IncomingMessage): Reply => {
    if (method !== 'GET' && method !== 'HEAD') return errorReply(405);
    if (!readers.take(originOf(socket.remoteAddress, limits))) return errorReply(429);
    const url = URL.parse(target, 'http://lobby');
    if (url?.pathname === '/style.css') return { status: 200, type: 'text/css', body: STYLE };
    if (!workMs.take('all')) return errorReply(503);
    const start = performance.now();
    try {
      const page = url && pageAt(lobby, url);
      return page ? pageReply(200, page) : errorReply(404);
    } catch (error) {
      log(`The web page failed: ${error}`);
      return errorReply(500);
    } finally {
      workMs.charge('all', performance.now() - start);
    }
  };

  const patience = {
    headersTimeout: PATIENCE_MS,
    requestTimeout: PATIENCE_MS,
    connectionsCheckingInterval: PATIENCE_MS,
  };
  const server = createServer(patience, (request, response) => {
    const { status, type, body } = answer(request);
    const caching = type === 'text/css' ? 'max-age=3600' : 'no-store';
    response.writeHead(status, {
      ...HEADERS,
      'content-type': `${type}; charset=utf-8`,
      'cache-control': caching,
    });
    response.end(body);
  });
  server.setTimeout(PATIENCE_MS);
  guardGate(server, limits.webConnections, limits);
  return server;
}

function pageAt({ archive, hall }: LobbyServer, { pathname, searchParams }: URL): WebPage | undefined {
  const number = (name: string): number | undefined => parseCount(searchParams.get(name) ?? undefined);
  if (pathname === '/') return homePage(archive, hall.attendance);
  if (pathname === '/games')
    return gamesPage(archive, searchParams.get('player') ?? undefined, number('before'));
  const [, kind, digits] = /^\/(games|tournaments)\/(\d+)$/.exec(pathname) ?? [];
  const id = parseCount(digits);
  if (id === undefined) return undefined;
  if (kind === 'tournaments') {
    const tournament = archive.tournaments.find(id);
    return tournament && tournamentPage(tournament);
  }
  const game = hall.tables.exhibit(id);
  return game && gamePage(game, number('ply'));
}

function pageReply(status: number, page: WebPage): Reply {
  return { status, type: 'text/html', body: frame(page).markup };
}

function errorReply(status: number): Reply {
  const title = STATUS_CODES[status] ?? '';
  const body = html`<h1>${title}</h1><p><a href="/">Back to the lobby</a></p>`;
  const passing = status === 429 || status === 503;
  return pageReply(status, { title, body, refreshSeconds: passing ? RETRY_SECONDS : undefined });
}
