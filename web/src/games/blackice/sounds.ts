// A terminal's blips, and bolts that slide.

import type { Sound } from "../../sound/synth";
import { bounces, knock, tune } from "../../sound/voices";
import type { BlackIceCue } from "../../wire";

const blips = (notes: number[], gap = 0.06) =>
  tune(notes, gap, { wave: "square", seconds: 0.09, loudness: 0.14 });

/** A lock opens. Each right key sounds higher than the last. */
export const opening = (place: number, isRight: boolean): Sound =>
  isRight
    ? { voices: [...knock(180), ...blips([12 + 2 * place, 19 + 2 * place], 0.09)], vibration: [30] }
    : {
        voices: [
          ...knock(180),
          ...tune([-14, -13], 0, { wave: "sawtooth", seconds: 0.7, loudness: 0.35 }),
        ],
        vibration: [240],
      };

export function soundOf(cue: BlackIceCue, player: number, isOwn: (seat: number) => boolean): Sound {
  const isMine = isOwn(player);
  switch (cue.kind) {
    case "rolled":
      return { voices: bounces(330, 0.6) };
    case "peek":
      return {
        voices: blips(isMine ? [19, 24, 28, 31] : [12, 11]),
        vibration: isMine ? [15] : undefined,
      };
    case "reset":
      return {
        voices: [
          {
            wave: "sawtooth",
            pitch: isMine ? 180 : 900,
            to: isMine ? 900 : 110,
            seconds: 0.5,
            loudness: 0.2,
          },
        ],
        vibration: isMine ? undefined : [80],
      };
    case "swap":
      return {
        voices: [
          { wave: "noise", pitch: 500, to: 2600, seconds: 0.4, swell: 0.5 },
          ...knock(260, 0.45),
        ],
      };
    case "cap":
      return { voices: [...knock(620, 0.35), ...blips([16])] };
    default:
      return { voices: knock(120) };
  }
}
