// The parts from which the games build their sounds.

import { range } from "../ui/words";
import type { Voice } from "./synth";

const MIDDLE_C_HZ = 261.63;

/** Of so many semitones above middle C. */
export const pitchOf = (semitones: number) => MIDDLE_C_HZ * 2 ** (semitones / 12);

/** Notes, in semitones, that follow each other `gap` seconds apart. */
export const tune = (notes: number[], gap: number, look: Omit<Voice, "pitch">): Voice[] =>
  notes.map((note, n) => ({ ...look, pitch: pitchOf(note), at: (look.at ?? 0) + gap * n }));

/** Something hard is set down. The smaller it is, the higher the pitch. */
export const knock = (pitch: number, at = 0, loudness = 0.6): Voice[] => [
  { wave: "sine", pitch, to: 0.6 * pitch, at, seconds: 0.09, loudness },
  { wave: "noise", pitch: 4 * pitch, at, seconds: 0.03, loudness: 0.7 * loudness },
];

/** A die that bounces ever lower, and is still after so many seconds. */
export const bounces = (pitch: number, seconds: number): Voice[] =>
  range(Math.ceil(4 + 4 * seconds)).flatMap((n, _, { length }) =>
    knock(pitch * (1 + 0.13 * (n % 3)), seconds * (n / length) ** 0.75, 0.55 - (0.4 * n) / length),
  );
