// When a table, a lesson or a review makes a sound.

import { useEffect, useRef } from "preact/hooks";
import type { GameArt, Seat } from "../board/game";
import type { VisibleEvent } from "../wire";
import { playSound, type Sound } from "./synth";
import { knock, tune } from "./voices";

export type Mood = "won" | "lost" | "even";

/** Of the steps that arrive together. */
const MOST_HEARD = 2;
const CHIME: Sound = {
  voices: tune([16, 21], 0.12, { wave: "sine", seconds: 0.5 }),
  vibration: [30],
};

export const ending = (mood: Mood, wave: OscillatorType): Sound =>
  ({
    won: {
      voices: [
        ...tune([7, 12, 16, 19], 0.1, { wave, seconds: 0.3, loudness: 0.35 }),
        ...tune([12, 16, 19, 24], 0.01, { wave, at: 0.45, seconds: 1.4, loudness: 0.25 }),
      ],
      vibration: [60, 50, 60, 50, 160],
    },
    lost: {
      voices: tune([7, 3, 0, -5], 0.24, { wave, seconds: 0.8, loudness: 0.28 }),
      vibration: [220],
    },
    even: { voices: tune([7, 12, 7], 0.16, { wave, seconds: 0.6, loudness: 0.3 }) },
  })[mood];

/** For the steps from `liveFrom` on, as they are shown. */
export function useStepSounds(
  art: GameArt<unknown, unknown>,
  log: VisibleEvent[],
  liveFrom: number,
  seats: Seat[],
): void {
  const heard = useRef(log.length);
  useEffect(() => {
    const news = log.slice(Math.max(heard.current, liveFrom, log.length - MOST_HEARD));
    heard.current = log.length;
    for (const { cue, player, text } of document.hidden ? [] : news) {
      if (cue) playSound(art.soundOf(cue, player, (seat) => seats[seat]?.isOwn === true));
      else if (text.length) playSound({ voices: knock(300, 0, 0.3) });
    }
  }, [log.length]);
}

/** Each time that a turn comes to this screen. */
export function useChime(hasTurn: boolean): void {
  useEffect(() => {
    if (hasTurn) playSound(CHIME);
  }, [hasTurn]);
}
