import { expect, test } from "vitest";
import type { Sound } from "../sound/synth";
import { ending } from "../sound/tableSounds";
import * as blackice from "./blackice/sounds";
import * as icedice from "./icedice/sounds";
import * as icepack from "./icepack/sounds";
import * as snowman from "./snowman/sounds";

const [MINE, THEIRS] = [() => true, () => false];
const MELT = { kind: "melt", snowman: 0, seat: 0, square: 0, height: 3, attacker: 4 } as const;

/** Whether its last tone ends above the start of its first. */
function rises({ voices }: Sound): boolean {
  const [first, last] = [voices.find(({ wave }) => wave !== "noise"), voices.at(-1)];
  return (last?.to ?? last?.pitch ?? 0) > (first?.pitch ?? 0);
}
const cry = ({ voices }: Sound): Sound => ({ voices: voices.slice(-1) });

test.each([
  ["the end", ending("won", "sine"), ending("lost", "sine")],
  [
    "IceDice",
    icedice.soundOf({ kind: "rolled" }, 0, MINE),
    icedice.soundOf({ kind: "bust" }, 0, MINE),
  ],
  ["Black ICE", blackice.opening(0, true), blackice.opening(0, false)],
  [
    "Ice Pack",
    icepack.soundOf({ kind: "mark" }, 0, MINE),
    icepack.soundOf({ kind: "skip" }, 0, MINE),
  ],
  ["Snowman Meltdown", cry(snowman.soundOf(MELT, 1, THEIRS)), cry(snowman.soundOf(MELT, 1, MINE))],
])("in %s good news rises and bad news falls", (_, good, bad) => {
  expect([rises(good), rises(bad)]).toEqual([true, false]);
});

test("a phone vibrates for its own player's bust alone", () => {
  const felt = (isOwn: () => boolean) => icedice.soundOf({ kind: "bust" }, 0, isOwn).vibration;
  expect([felt(MINE)?.length, felt(THEIRS)]).toEqual([3, undefined]);
});
