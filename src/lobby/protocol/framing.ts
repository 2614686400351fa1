/** A message is one line of JSON: an object with a `type`. */
import { z } from 'zod';
import { malformed, ok, type Result } from '../../base/result.js';
import { quoted } from '../../base/text.js';

const NEWLINE = 0x0a;

export function message<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape });
}

export function makeMessage(content: { readonly type: string }): string {
  return `${JSON.stringify(content)}\n`;
}

export function parseMessage<T>(schema: z.ZodType<T>, line: string): Result<T> {
  try {
    return parseWith(schema, JSON.parse(line));
  } catch {
    return malformed('A message must be one line of JSON.');
  }
}

/** The value, or the first thing that is wrong with it: in the schema's own words, where it has some. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown): Result<T> {
  const result = schema.safeParse(value, {
    error: ({ path = [] }) => `The field ${quoted(path.join('.') || 'type')} is missing or wrong.`,
  });
  return result.success
    ? ok(result.data)
    : malformed(result.error.issues[0]?.message ?? 'That is not valid.');
}

/** Cuts a stream into lines, and never holds more than one line's worth. */
export class LineReader {
  private held: Buffer[] = [];
  private heldBytes = 0;

  constructor(private readonly maxBytes: number) {}

  /** The lines that this chunk completes. Undefined once a line is too long. */
  read(chunk: Buffer): string[] | undefined {
    const lines: string[] = [];
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      this.heldBytes += piece.length;
      if (this.heldBytes > this.maxBytes) return undefined;
      this.held.push(piece);
      if (end < 0) break;
      lines.push(Buffer.concat(this.held).toString());
      this.held = [];
      this.heldBytes = 0;
      start = end + 1;
    }
    return lines;
  }
}
