import { expect, test } from "vitest";
import type { IceCoolPlan, IceCoolShot } from "../../../wire";
import { soundOfShot } from "../sounds";
import { calloutsOf, type Playback, pathOf, secondsOf, snapshotAt } from "./timeline";

const PLAN = {
  doors: [{ x: 50, y: 0, width: 60, runs_east: false }],
  wall_height: 60,
} as IceCoolPlan;
const frame = (east: number) => [east, 13.5, 0, 0, 0, 0, 1];
const FILM = {
  frame_rate: 1,
  seconds: 2,
  tracks: [[], [frame(0), frame(60), frame(100)]],
  moments: [
    { kind: "door", seat: 1, time: 1, detail: 0 },
    { kind: "touch", seat: 0, time: 1.5, detail: 1 },
  ],
};

/** The Runner slides through a door with its fish, and into the Catcher. */
function playback(changes: Partial<IceCoolShot> = {}): Playback {
  const shot: IceCoolShot = {
    ...{
      catcher: 0,
      missed_task: false,
      id_cards: null,
      starts: [
        [127, 0],
        [0, 0],
      ],
      ends: [
        [127, 0],
        [100, 0],
      ],
      fish: [[], [0]],
    },
    ...{ film: FILM, prizes: [{ seat: 1, door: 0 }], caught: [1], did_task: false },
    highlight_score: 0,
    ...changes,
  };
  return { key: "", seat: 1, shot, speed: 1, pause: 0, onEnd() {} };
}

const eastAt = (shown: Playback, time: number) =>
  snapshotAt(PLAN, shown, time).penguins.map(({ at }) => at[0]);

test("a penguin moves between the frames of its track, and stays on the last", () => {
  expect([0.5, 1.5, 9].map((time) => eastAt(playback(), time))).toEqual([
    [127, 30],
    [127, 80],
    [127, 100],
  ]);
});

test("with no film, a penguin glides to where the record leaves it", () => {
  const unfilmed = playback({ film: null });
  expect([0, secondsOf(unfilmed)].map((time) => eastAt(unfilmed, time)[1])).toEqual([0, 100]);
});

test("a fish and a catch are called out as they happen, and the shot waits for the last", () => {
  expect(calloutsOf(playback())).toEqual([
    { kind: "fish", text: "Fish!", seat: 1, time: 1 },
    { kind: "catch", text: "Caught!", seat: 0, time: 1.5 },
  ]);
  expect(secondsOf(playback())).toBeGreaterThan(FILM.seconds);
});

test("a fish hangs until its door is passed, and is gone by the end", () => {
  const fishAt = (time: number) => snapshotAt(PLAN, playback(), time).fish;
  expect(fishAt(0.9)).toEqual(fishAt(0));
  expect([fishAt(0).length, fishAt(secondsOf(playback())).length]).toEqual([1, 0]);
});

test("a path's dots are evenly spaced, whatever the speed", () => {
  const dots = pathOf(FILM, 1).map(([east]) => Math.round(east));
  expect(dots).toEqual([9, 18, 27, 36, 45, 54, 63, 72, 81, 90, 99]);
});

test("a bump is heard and felt when it happens, also in a quicker playback", () => {
  const { voices, vibration } = soundOfShot({ ...playback(), speed: 2, isFelt: true });
  expect(voices.some(({ at, pitch }) => at === 0.75 && pitch === 640)).toBe(true);
  expect(vibration).toEqual([18, 732, 18]);
});
