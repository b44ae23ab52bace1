// A few quiet sounds, made on the spot.

import { useEffect } from "preact/hooks";
import { recall } from "../app/storage";
import type { VisibleEvent } from "../wire";

/** Its pitch in hertz, and its start and length in seconds. */
type Note = [number, number, number];

const LOUDNESS = 0.05;
const TAP: Note[] = [[420, 0, 0.07]];
const RATTLE: Note[] = [0, 0.07, 0.16, 0.28].map((start, n) => [900 - 130 * n, start, 0.04]);
const CHIME: Note[] = [660, 880].map((pitch, n) => [pitch, 0.12 * n, 0.3]);
const FLOURISH: Note[] = [523, 659, 784, 1047].map((pitch, n) => [pitch, 0.11 * n, 0.45]);

let audio: AudioContext | undefined;

/** Safari lets sound start only inside a gesture, and stops it again when a tab is left. */
export function unlockSoundOnGestures(): void {
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, unlock, { capture: true, passive: true });
  }
}

function unlock(): void {
  if (recall("sound") === "off" || audio?.state === "running") return;
  audio ??= new AudioContext();
  void audio.resume();
}

function sound(notes: Note[]): void {
  // Before the first touch, a browser would hold sounds back and then play them all at once.
  if (recall("sound") === "off" || audio?.state !== "running") return;
  for (const [frequency, delay, length] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(1e-4, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** For the latest step, if it happened while the page was open. */
export function useSounds(log: VisibleEvent[], liveFrom: number, over: boolean): void {
  const last = log.length > liveFrom ? log.at(-1) : undefined;
  useEffect(() => {
    if (last?.text.length) sound(over ? FLOURISH : last.by < 0 ? RATTLE : TAP);
  }, [last]);
}

/** Each time that a turn comes to this screen. */
export function useChime(hasTurn: boolean): void {
  useEffect(() => {
    if (hasTurn) sound(CHIME);
  }, [hasTurn]);
}
