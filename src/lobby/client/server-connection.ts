import type { Socket } from 'node:net';
import { LineReader, makeMessage } from '../protocol/framing.js';
import { type Farewell, MAX_REPORT_BYTES, parseReport, type Report } from '../protocol/reports.js';
import type { Request } from '../protocol/requests.js';
import { PROTOCOL_VERSION } from '../protocol/shapes.js';

const PING_MS = 10_000;
/** A connection is given up after this many pings with nothing heard. */
const UNANSWERED_PINGS = 2;

interface ConnectionListener {
  report(report: Report): void;
  /** Called once, unless the channel is closed from this end. There is no cause if it just broke. */
  lost(reason: string, cause?: Farewell): void;
}

/** One connection to a server: the greeting, checked messages, and pings that notice a dead line. */
export class ServerConnection {
  private readonly heartbeat = setInterval(() => this.ping(), PING_MS);
  private unanswered = 0;
  private open = true;

  constructor(
    private readonly socket: Socket,
    private readonly listener: ConnectionListener,
  ) {
    const reader = new LineReader(MAX_REPORT_BYTES);
    socket.on('data', (chunk: Buffer) => {
      this.unanswered = 0;
      const lines = reader.read(chunk);
      if (!lines) this.lose('The server sent a message that is too long.', 'protocol');
      for (const line of lines ?? []) if (this.open) this.receive(line);
    });
    socket.on('close', () => this.lose('The connection to the server is lost.'));
    this.send({ type: 'hello', version: PROTOCOL_VERSION });
  }

  send(request: Request): void {
    if (this.open) this.socket.write(makeMessage(request));
  }

  close(): void {
    this.open = false;
    clearInterval(this.heartbeat);
    this.socket.destroySoon();
  }

  private receive(line: string): void {
    const parsed = parseReport(line);
    const report = parsed.ok ? parsed.value : undefined;
    if (!report) {
      this.lose('The server sent something that this version does not understand.', 'protocol');
    } else if (report.type === 'bye') {
      this.lose(report.reason, report.cause);
    } else if (report.type === 'hello' && report.version !== PROTOCOL_VERSION) {
      this.lose(`The server speaks lobby protocol ${report.version}, not ${PROTOCOL_VERSION}.`, 'version');
    } else {
      this.listener.report(report);
    }
  }

  private ping(): void {
    if (this.unanswered++ >= UNANSWERED_PINGS) this.lose('The server does not answer.');
    else this.send({ type: 'ping' });
  }

  private lose(reason: string, cause?: Farewell): void {
    if (!this.open) return;
    this.close();
    this.socket.destroy();
    this.listener.lost(reason, cause);
  }
}
