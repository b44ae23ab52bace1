// A flick is heard as it is simulated: the snap, the slide, and each knock as hard as it was.

import type { Sound, Voice } from "../../sound/synth";
import { knock, tune } from "../../sound/voices";
import type { IceCoolCue, IceCoolFilm } from "../../wire";
import { type Callout, calloutsOf, type Playback } from "./scene/timeline";

const LOUDEST_MM_A_SECOND = 1100;
const GRAIN_SECONDS = 0.1;
const LEAST_HEARD = 0.03;
const AIRBORNE_MM = 17;

/** From 0 to 1, just before a moment. */
function speedAt({ tracks, frame_rate }: IceCoolFilm, seat: number, time: number): number {
  const frame = Math.max(Math.floor(time * frame_rate), 1);
  const [[x0 = 0, , z0 = 0] = [], [x1 = x0, , z1 = z0] = []] = (tracks[seat] ?? []).slice(
    frame - 1,
    frame + 1,
  );
  return Math.min((Math.hypot(x1 - x0, z1 - z0) * frame_rate) / LOUDEST_MM_A_SECOND, 1);
}

function sliding(film: IceCoolFilm, seat: number): Voice[] {
  const voices: Voice[] = [];
  for (let at = 0; at < film.seconds; at += GRAIN_SECONDS) {
    const speed = speedAt(film, seat, at);
    const height = film.tracks[seat]?.[Math.floor(at * film.frame_rate)]?.[1] ?? 0;
    if (speed < LEAST_HEARD || height > AIRBORNE_MM) continue;
    voices.push({
      wave: "noise",
      pitch: 500 + 2400 * speed,
      at,
      seconds: 3 * GRAIN_SECONDS,
      swell: 0.35,
      loudness: 0.35 * Math.sqrt(speed),
    });
  }
  return voices;
}

function knocks(film: IceCoolFilm): Voice[] {
  return film.moments.flatMap(({ kind, seat, time, detail }) => {
    if (kind === "wall") return knock(170, time, 0.25 + 0.75 * speedAt(film, seat, time));
    if (kind === "jump") return knock(240, time);
    if (kind !== "touch") return [];
    return knock(
      640,
      time,
      0.3 + 0.7 * Math.max(speedAt(film, seat, time), speedAt(film, detail ?? seat, time)),
    );
  });
}

function cheer({ kind, time: at }: Callout): Voice[] {
  if (kind === "fish" || kind === "task")
    return tune([19, 24, 28], 0.07, { wave: "triangle", at, seconds: 0.45 });
  if (kind === "catch")
    return [0, 0.17].map((wait) => ({
      wave: "sine",
      pitch: 2300,
      to: 2550,
      at: at + wait,
      seconds: 0.12 + wait,
      swell: 0.2,
      loudness: 0.3,
    }));
  return [{ wave: "triangle", pitch: 620, to: 160, at, seconds: 0.55, loudness: 0.4 }];
}

/** A vibration is a pattern of lengths, so each knock comes after the wait since the last. */
function vibrationOf(times: number[]): number[] {
  return [
    18,
    ...times.flatMap((time, n) => [Math.max(1000 * (time - (times[n - 1] ?? 0)) - 18, 0), 18]),
  ].map(Math.round);
}

export function soundOfShot(playback: Playback): Sound {
  const { shot, seat, speed, pause, isFelt } = playback;
  const { film } = shot;
  const motion = film
    ? [...film.tracks.flatMap((_, each) => sliding(film, each)), ...knocks(film)]
    : [];
  const voices = [
    ...knock(420, 0, 0.3 + 0.7 * (film ? speedAt(film, seat, 0) : 0)),
    ...motion,
    ...calloutsOf(playback).flatMap(cheer),
  ];
  const hits = film?.moments.filter(({ kind }) => kind === "wall" || kind === "touch") ?? [];
  return {
    voices: voices.map((voice) => ({ ...voice, at: pause + (voice.at ?? 0) / speed })),
    vibration: isFelt ? vibrationOf(hits.map(({ time }) => time / speed)) : undefined,
  };
}

export function soundOf({ kind, shot }: IceCoolCue): Sound {
  if (kind === "draw")
    return { voices: [{ wave: "noise", pitch: 2200, to: 4600, seconds: 0.16, swell: 0.5 }] };
  if (kind === "skate")
    return {
      voices: [0, 0.2].map((at) => ({
        wave: "noise",
        pitch: 3000,
        to: 6000,
        at,
        seconds: 0.22,
        swell: 0.4,
      })),
    };
  // The school bell ends a round.
  return {
    voices: shot?.id_cards
      ? tune([28, 28, 28, 28, 28, 28], 0.07, { wave: "triangle", seconds: 0.5, loudness: 0.25 })
      : [],
  };
}
