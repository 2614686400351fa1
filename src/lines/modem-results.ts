/** What a Hayes modem can say, with the digit that stands for each word after ATV0. */
const RESULT_DIGITS = {
  OK: 0,
  CONNECT: 1,
  RING: 2,
  'NO CARRIER': 3,
  ERROR: 4,
  'NO DIALTONE': 6,
  BUSY: 7,
  'NO ANSWER': 8,
} as const;

export type ModemResult = keyof typeof RESULT_DIGITS;

const RESULTS = Object.keys(RESULT_DIGITS) as ModemResult[];

/** Codes that report a delayed or barred number, the carrier, or the protocol, on Rockwell's chips. */
const NOT_CONNECT = /^(?:24|32|4[0-7]|6[6-9]|7\d|8[01])$/;

export function parseWordResult(line: string): ModemResult | undefined {
  const words = line.replace(/^CONNECT[ /].*/, 'CONNECT').replace('DIAL TONE', 'DIALTONE');
  return RESULTS.find((result) => result === words);
}

export function parseDigitResult(line: string): ModemResult | undefined {
  if (!/^\d{1,3}$/.test(line) || NOT_CONNECT.test(line)) return undefined;
  // Each speed has a code of its own, and makers differ on which.
  return RESULTS.find((result) => RESULT_DIGITS[result] === Number(line)) ?? 'CONNECT';
}

export function makeResult(result: ModemResult, digits: boolean): string {
  return digits ? `${RESULT_DIGITS[result]}\r` : `\r\n${result}\r\n`;
}
