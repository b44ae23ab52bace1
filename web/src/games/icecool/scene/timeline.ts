// A shot, as a snapshot for each moment of it.

import type { IceCoolFilm, IceCoolPlan, IceCoolShot } from "../../../wire";
import { above, BASE_RADIUS_MM, clamp, dot, mix, type Point, type Quaternion } from "./geometry";
import { type Fish, type Penguin, type Snapshot, snapshotOf } from "./snapshot";

const GLIDE_SECONDS = 0.6;
const FLIGHT_SECONDS = 0.8;
const FLIGHT_HEIGHT_MM = 70;
/** After a fish or a catch, long enough to take it in. */
const CALLOUT_SECONDS = 1.1;
const DOT_SPACING_MM = 9;

export const REPLAY_PAUSE_SECONDS = 0.6;

/** A shot to show. It starts again whenever its key changes. */
export interface Playback {
  key: string;
  seat: number;
  shot: IceCoolShot;
  speed: number;
  /** Seconds on the first frame, in which to find a penguin that one was not watching. */
  pause: number;
  /** The player who holds this phone flicked it just now. */
  isFelt?: boolean;
  onEnd(): void;
}

export interface Callout {
  kind: "fish" | "catch" | "out" | "task" | "miss";
  text: string;
  seat: number;
  time: number;
}

const motionSeconds = ({ film }: IceCoolShot) => film?.seconds ?? GLIDE_SECONDS;

export const secondsOf = (playback: Playback) =>
  Math.max(
    motionSeconds(playback.shot),
    ...calloutsOf(playback).map(({ time }) => time + CALLOUT_SECONDS),
  );

function timeOf(shot: IceCoolShot, kind: string, seat: number, detail: number): number {
  const moment = shot.film?.moments.find(
    (each) => each.kind === kind && each.seat === seat && each.detail === detail,
  );
  return moment?.time ?? motionSeconds(shot);
}

export function calloutsOf({ shot, seat: player }: Pick<Playback, "shot" | "seat">): Callout[] {
  const fish = shot.prizes.map(
    ({ seat, door }, n): Callout => ({
      kind: "fish",
      text: n ? `${n + 1} fish!` : "Fish!",
      seat,
      time: timeOf(shot, "door", seat, door),
    }),
  );
  const catches = shot.caught.map(
    (seat): Callout => ({
      kind: "catch",
      text: "Caught!",
      seat: shot.catcher,
      time: timeOf(shot, "touch", Math.min(seat, shot.catcher), Math.max(seat, shot.catcher)),
    }),
  );
  const moments = shot.film?.moments ?? [];
  const falls = moments
    .filter(({ kind }) => kind === "out")
    .map(({ seat, time }): Callout => ({ kind: "out", text: "Whoops!", seat, time }));
  const second = secondDoorOf({ shot, seat: player });
  const lastPass = moments.findLast(({ kind }) => kind === "door" || kind === "jump");
  const feat = (kind: Callout["kind"], text: string, time = 0): Callout => ({
    kind,
    text,
    seat: player,
    time,
  });
  const all = [
    ...[...fish, ...catches, ...falls],
    ...(second === undefined ? [] : [feat("task", "Two doors!", second)]),
    ...(shot.did_task ? [feat("task", "Task done!", lastPass?.time)] : []),
    ...(shot.missed_task ? [feat("miss", "Task missed", 0.8 * motionSeconds(shot))] : []),
  ];
  return all.sort((a, b) => a.time - b.time);
}

/** When the flicked penguin passed a second door, if it did. */
export function secondDoorOf({ shot, seat }: Pick<Playback, "shot" | "seat">): number | undefined {
  const doors =
    shot.film?.moments.filter((each) => each.kind === "door" && each.seat === seat) ?? [];
  return doors.find(({ detail }) => detail !== doors[0]?.detail)?.time;
}

export function snapshotAt(plan: IceCoolPlan, { shot, seat }: Playback, time: number): Snapshot {
  const { catcher, starts, fish, film } = shot;
  const before = snapshotOf(plan, { catcher, places: starts, fish, active: seat });
  const penguins = before.penguins.map((penguin) => moved(penguin, shot, time));
  return {
    penguins,
    fish: before.fish.flatMap((each) => flown(each, shot, penguins, time)),
    active: seat,
    dots: film ? pathOf(film, seat, 0, time) : [],
    dotsOf: seat,
  };
}

function moved(penguin: Penguin, { film, ends }: IceCoolShot, time: number): Penguin {
  if (!film) {
    const end = ends[penguin.seat];
    const share = 1 - (1 - Math.min(time / GLIDE_SECONDS, 1)) ** 2;
    return end ? { ...penguin, at: mix(penguin.at, above(end, BASE_RADIUS_MM), share) } : penguin;
  }
  const track = film.tracks[penguin.seat] ?? [];
  const position = clamp(time * film.frame_rate, 0, track.length - 1);
  const [from, to] = [track[Math.floor(position)], track[Math.ceil(position)]];
  if (!from || !to) return penguin;
  const at = mix(from.slice(0, 3), to.slice(0, 3), position % 1) as Point;
  return { ...penguin, at, turn: between(from.slice(3), to.slice(3), position % 1) };
}

/** A quaternion and its negative are one rotation, so this takes the nearer of the two. */
function between(from: number[], to: number[], share: number): Quaternion {
  const blend = mix(from, dot(from, to) < 0 ? to.map((part) => -part) : to, share);
  return blend.map((part) => part / Math.hypot(...blend)) as Quaternion;
}

function flown(fish: Fish, shot: IceCoolShot, penguins: Penguin[], time: number): Fish[] {
  const owner = penguins.find(({ seat }) => seat === fish.seat);
  const isWon = shot.prizes.some(({ seat, door }) => seat === fish.seat && door === fish.door);
  if (!owner || !isWon) return [fish];
  const share = Math.max((time - timeOf(shot, "door", fish.seat, fish.door)) / FLIGHT_SECONDS, 0);
  if (share >= 1) return [];
  const [x, y, z] = mix(fish.at, owner.at, share);
  const arc = Math.sin(Math.PI * share);
  const at: Point = [x, y + FLIGHT_HEIGHT_MM * arc, z];
  return [{ ...fish, at, heading: fish.heading + 540 * share, size: 1 + 0.7 * arc - share ** 4 }];
}

/** Evenly spaced points under a penguin, between two times. */
export function pathOf(film: IceCoolFilm, seat: number, from = 0, to = film.seconds): Point[] {
  const dots: Point[] = [];
  let last: Point | null = null;
  for (const [frame, [x = 0, y = 0, z = 0]] of (film.tracks[seat] ?? []).entries()) {
    const time = frame / film.frame_rate;
    if (time > to) break;
    const point: Point = [x, y - BASE_RADIUS_MM, z];
    last ??= point;
    while (distance(last, point) >= DOT_SPACING_MM) {
      last = mix(last, point, DOT_SPACING_MM / distance(last, point));
      if (time >= from) dots.push(last);
    }
  }
  return dots;
}

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
