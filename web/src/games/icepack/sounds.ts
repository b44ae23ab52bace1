// Cubes of ice that clink down a chute.

import type { Sound } from "../../sound/synth";
import { bounces, knock, tune } from "../../sound/voices";
import type { IcePackCue } from "../../wire";

const CHORD = [16, 19, 23, 28, 31, 35];

export function soundOf(
  { kind, pattern = 0 }: IcePackCue,
  player: number,
  isOwn: (seat: number) => boolean,
): Sound {
  const felt = (vibration: number[]) => (isOwn(player) ? vibration : undefined);
  switch (kind) {
    case "rolled":
      return { voices: bounces(1150, 0.22).map((voice) => ({ ...voice, loudness: 0.2 })) };
    case "drop":
      return {
        voices: [0, 1, 2].flatMap((n) => knock(1000 - 190 * n, 0.05 * n, 0.45)),
        vibration: felt([10]),
      };
    case "mark":
      // The harder the pattern, the longer its run of notes.
      return {
        voices: tune(CHORD.slice(0, 3 + Math.floor(pattern / 2)), 0.06, {
          wave: "sine",
          seconds: 0.6,
          loudness: 0.4,
        }),
        vibration: felt([20, 30, 40]),
      };
    default:
      return { voices: tune([0, -4], 0.09, { wave: "triangle", seconds: 0.2, loudness: 0.35 }) };
  }
}
