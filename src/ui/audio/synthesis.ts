import { seededRandom } from '../../base/random.js';

export const SOUND_NAMES = ['click', 'strike', 'bomb', 'flip', 'win', 'loss'] as const;
export type SoundName = (typeof SOUND_NAMES)[number];

/** One part of a sound. It starts sharply and dies away. */
interface Note {
  readonly startS: number;
  readonly lengthS: number;
  readonly level: number;
  /** Makes the waveform: a value from -1 to 1 for each moment in turn. */
  readonly wave: (seconds: number) => number;
}

const SAMPLE_RATE = 22_050;
/** The fade-in. Without one, each note would start with an audible pop. */
const ATTACK_S = 0.003;
const TAU = 2 * Math.PI;

const PITCH_HZ = { C4: 261.6, Eb4: 311.1, F4: 349.2, G4: 392, C5: 523.3, E5: 659.3, G5: 784, C6: 1046.5 };

const NOTES: Readonly<Record<SoundName, () => Note[]>> = {
  click: () => [burst(0.04, 0.25, tone(1200)), burst(0.015, 0.15, noise(4000))],
  // Partials that are not multiples of each other ring like metal.
  strike: () => [
    burst(0.08, 0.3, noise(6000)),
    ...[1370, 2110, 3290].map((hertz) => burst(0.35, 0.15, tone(hertz))),
  ],
  bomb: () => [burst(1.1, 0.55, noise(350)), burst(0.6, 0.3, tone(55))],
  flip: () => tune(0.05, [PITCH_HZ.G4, PITCH_HZ.C5, PITCH_HZ.G5]),
  win: () => tune(0.13, [PITCH_HZ.C5, PITCH_HZ.E5, PITCH_HZ.G5, PITCH_HZ.C6]),
  loss: () => tune(0.26, [PITCH_HZ.G4, PITCH_HZ.F4, PITCH_HZ.Eb4, PITCH_HZ.C4]),
};

/** A whole WAV file: one channel of 16 bits. */
export function synthesize(name: SoundName): Buffer {
  const notes = NOTES[name]();
  const totalS = Math.max(...notes.map((note) => note.startS + note.lengthS));
  const samples = Array.from({ length: Math.ceil(totalS * SAMPLE_RATE) }, (_, index) =>
    notes.reduce((sum, note) => sum + sampleOf(note, index / SAMPLE_RATE - note.startS), 0),
  );
  return makeWav(samples);
}

function sampleOf({ lengthS, level, wave }: Note, seconds: number): number {
  if (seconds < 0 || seconds > lengthS) return 0;
  return level * Math.min(1, seconds / ATTACK_S) * (1 - seconds / lengthS) ** 2 * wave(seconds);
}

function burst(lengthS: number, level: number, wave: Note['wave']): Note {
  return { startS: 0, lengthS, level, wave };
}

/** The last note is held. */
function tune(stepS: number, pitches: readonly number[]): Note[] {
  return pitches.map((hertz, index) => ({
    startS: index * stepS,
    lengthS: stepS * (index === pitches.length - 1 ? 4 : 1.5),
    level: 0.4,
    wave: tone(hertz),
  }));
}

/** A sine with a little of its octave and twelfth, so that it is audible on small speakers. */
function tone(hertz: number): Note['wave'] {
  return (seconds) => {
    const phase = TAU * hertz * seconds;
    return 0.7 * Math.sin(phase) + 0.2 * Math.sin(2 * phase) + 0.1 * Math.sin(3 * phase);
  };
}

/** White noise through a low-pass filter, amplified to make up for the filter's loss. */
function noise(cutoffHz: number): Note['wave'] {
  const random = seededRandom(cutoffHz);
  const weight = 1 - Math.exp((-TAU * cutoffHz) / SAMPLE_RATE);
  let smoothed = 0;
  return () => {
    smoothed += weight * (2 * random() - 1 - smoothed);
    return Math.tanh((2 * smoothed) / Math.sqrt(weight));
  };
}

function makeWav(samples: readonly number[]): Buffer {
  const sampleBytes = 2;
  const data = Buffer.alloc(samples.length * sampleBytes);
  for (const [index, sample] of samples.entries()) {
    data.writeInt16LE(Math.round(sample * 0x7fff), index * sampleBytes);
  }
  const format = Buffer.alloc(16);
  format.writeUInt16LE(1, 0); // PCM
  format.writeUInt16LE(1, 2); // channels
  format.writeUInt32LE(SAMPLE_RATE, 4);
  format.writeUInt32LE(SAMPLE_RATE * sampleBytes, 8);
  format.writeUInt16LE(sampleBytes, 12);
  format.writeUInt16LE(8 * sampleBytes, 14);
  return chunk('RIFF', Buffer.concat([Buffer.from('WAVE'), chunk('fmt ', format), chunk('data', data)]));
}

function chunk(name: string, body: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(body.length);
  return Buffer.concat([Buffer.from(name), length, body]);
}
