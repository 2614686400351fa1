import { clamp } from '../../base/numbers.js';
import type { Invocation } from './alternatives.js';

/** In the units of the Amiga's narrator. What is left out stays as the system has it. */
export interface Voice {
  readonly female: boolean;
  readonly wordsPerMinute?: number;
  readonly pitchHz?: number;
}

const NORMAL_WORDS_PER_MINUTE = 150;
const NORMAL_PITCH_HZ = 110;

/** Reads what follows SPEAK:, such as "OPT/f/s200/p180". Parameters with no match today are skipped. */
export function parseVoice(parameters: string): Voice {
  const words = parameters.toLowerCase().split(/[/\s,]+/);
  const number = (letter: string, min: number, max: number) => {
    const word = words.findLast((each) => each.startsWith(letter) && /^.\d+$/.test(each));
    return word === undefined ? undefined : clamp(Number(word.slice(1)), min, max);
  };
  return {
    female: words.lastIndexOf('f') > words.lastIndexOf('m'),
    wordsPerMinute: number('s', 80, 400),
    pitchHz: number('p', 65, 320),
  };
}

/** The ways to have `text` spoken, best first. */
export function speakers(text: string, { female, wordsPerMinute, pitchHz }: Voice): Invocation[] {
  // espeak and say obey commands in [[ ]], and speech-dispatcher passes tags on to its voices.
  const input = text.replace(/[[\]<>]/g, ' ');
  const rate = octaves(wordsPerMinute, NORMAL_WORDS_PER_MINUTE);
  const pitch = octaves(pitchHz, NORMAL_PITCH_HZ);
  const espeak = [
    ...option('-v', female ? 'en+f3' : undefined),
    ...option('-s', wordsPerMinute),
    ...option('-p', scaled(pitch, 0, 99)),
    '--stdin',
  ];
  const say = [...option('-v', female ? 'Samantha' : undefined), ...option('-r', wordsPerMinute)];
  const spdSay = [
    ...option('-t', female ? 'female1' : undefined),
    ...option('-r', scaled(rate, -100, 100)),
    ...option('-p', scaled(pitch, -100, 100)),
  ];
  const mac = { program: 'say', args: [...say, '-f', '-'], input };
  const others = [
    { program: 'espeak-ng', args: espeak, input },
    { program: 'espeak', args: espeak, input },
    { program: 'spd-say', args: [...spdSay, '--wait', '--', input] },
  ];
  // Elsewhere, `say` is a different program with other options.
  return process.platform === 'darwin' ? [mac, ...others] : others;
}

function option(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}

function octaves(value: number | undefined, normal: number): number | undefined {
  return value === undefined ? undefined : Math.log2(value / normal);
}

/** Spreads an octave each way from normal over a program's range. */
function scaled(octave: number | undefined, min: number, max: number): number | undefined {
  if (octave === undefined) return undefined;
  return Math.round(min + ((clamp(octave, -1, 1) + 1) / 2) * (max - min));
}
