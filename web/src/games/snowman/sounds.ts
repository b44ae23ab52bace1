// Snow that crunches, blow dryers, and coins.

import type { Sound, Voice } from "../../sound/synth";
import { tune } from "../../sound/voices";
import { range } from "../../ui/words";
import type { SnowmanCue } from "../../wire";

const SECONDS_A_STEP = 0.12;

const DRYER: Voice[] = [
  { wave: "noise", pitch: 600, to: 2400, seconds: 1.3, swell: 0.35, loudness: 0.6 },
  { wave: "sawtooth", pitch: 120, to: 330, seconds: 1.2, swell: 0.35, loudness: 0.14 },
];

const drips = (at: number) =>
  range(4).map(
    (n): Voice => ({
      wave: "sine",
      pitch: 900 - 130 * n,
      to: 1500 - 200 * n,
      at: at + 0.13 * n,
      seconds: 0.08,
    }),
  );

export function soundOf(cue: SnowmanCue, _: number, isOwn: (seat: number) => boolean): Sound {
  const isMine = isOwn(cue.seat);
  switch (cue.kind) {
    case "walk": {
      const steps = 2 * Math.max(...(cue.walk ?? []).map(Math.abs)) + 1;
      const crunch = (n: number): Voice => ({
        wave: "noise",
        pitch: n % 2 ? 1500 : 1150,
        at: SECONDS_A_STEP * n,
        seconds: 0.09,
        swell: 0.3,
      });
      return { voices: range(steps).map(crunch) };
    }
    case "threat":
      return {
        voices: tune([-5, -5, 1], 0.16, { wave: "square", seconds: 0.3, loudness: 0.18 }),
        vibration: isMine ? [40, 60, 40] : undefined,
      };
    case "pay":
      return {
        voices: tune(isMine ? [31, 26] : [31, 36], 0.08, {
          wave: "triangle",
          at: 0.5,
          seconds: 0.5,
        }),
      };
    case "field":
      return { voices: [{ wave: "sine", pitch: 220, to: 880, seconds: 0.6, swell: 0.5 }] };
    default: {
      const cry: Voice = {
        wave: "triangle",
        pitch: isMine ? 520 : 440,
        to: isMine ? 170 : 880,
        at: 0.9,
        seconds: 0.5,
      };
      return {
        voices: cue.attacker === undefined ? drips(0) : [...DRYER, ...drips(0.7), cry],
        vibration: isMine ? [250] : undefined,
      };
    }
  }
}
