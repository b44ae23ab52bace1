// Dice on ice, and plastic pyramids that click together.

import type { Sound, Voice } from "../../sound/synth";
import { bounces, knock, tune } from "../../sound/voices";
import { range } from "../../ui/words";
import type { IceDiceCue } from "../../wire";

const HEARTBEAT_SECONDS = 0.34;
/** Each pyramid on the Counter sounds a step higher. */
const SCALE = [12, 14, 16, 19, 21];

const clicks = (count: number) =>
  range(count).flatMap((n) => knock(700 + 90 * n, 0.3 + 0.06 * n, 0.4));

export function throwing(seconds: number, atRisk: number): Sound {
  const beats = atRisk < 2 ? 0 : Math.floor(seconds / HEARTBEAT_SECONDS);
  const heart = range(beats).map(
    (n): Voice => ({
      wave: "sine",
      pitch: 110,
      to: 55,
      at: n * HEARTBEAT_SECONDS,
      seconds: 0.2,
      loudness: 0.22 * atRisk,
    }),
  );
  return { voices: [...bounces(520, seconds), ...heart] };
}

export function soundOf(cue: IceDiceCue, player: number, isOwn: (seat: number) => boolean): Sound {
  const felt = (pattern: number[]) => (isOwn(player) ? pattern : undefined);
  switch (cue.kind) {
    case "rolled": {
      const note = SCALE[cue.at_risk?.length ?? 0] ?? 0;
      return {
        voices: tune([note, note + 7], 0.05, { wave: "sine", seconds: 0.35, loudness: 0.3 }),
        vibration: felt([12]),
      };
    }
    case "bust":
      return {
        voices: [
          { wave: "noise", pitch: 5000, to: 700, seconds: 0.45 },
          { wave: "sawtooth", pitch: 196, to: 65, seconds: 0.8, loudness: 0.3 },
          { wave: "sawtooth", pitch: 208, to: 69, seconds: 0.8, loudness: 0.3 },
        ],
        vibration: felt([90, 40, 180]),
      };
    case "rainbow":
      return {
        voices: tune([...SCALE, 24, 28, 31], 0.07, {
          wave: "triangle",
          seconds: 0.6,
          loudness: 0.35,
        }),
        vibration: felt([30, 40, 30, 40, 90]),
      };
    case "stop": {
      const tree = cue.trees
        ? tune([19, 24, 28], 0.11, { wave: "triangle", at: 0.45, seconds: 0.9 })
        : [];
      return { voices: [...clicks(cue.colours?.length ?? 0), ...tree], vibration: felt([20]) };
    }
    default:
      if (cue.victim === undefined) return { voices: knock(820) };
      return {
        voices: [
          { wave: "sine", pitch: 380, to: 1300, seconds: 0.28, swell: 0.6 },
          ...knock(820, 0.3),
        ],
        vibration: isOwn(cue.victim) ? [70] : undefined,
      };
  }
}
