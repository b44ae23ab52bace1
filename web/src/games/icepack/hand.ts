// What the player has picked so far in a turn, by touch or by key.

import { useLayoutEffect, useState } from "preact/hooks";
import type { IcePackDrop } from "../../wire";
import type { Props } from "./Board";
import { CELLS, COLUMNS } from "./layout";

export const FACES = 6;

interface Picked {
  place?: number;
  /** The value that the die is to become, or "asking" while that is being picked. */
  change?: number | "asking";
}

export function useHand({ board, held: seatsHeld, advised, play }: Props) {
  const turn = `${board.turn} ${board.player} ${board.drops.length}`;
  const [held, setHeld] = useState({ turn, picked: {} as Picked });
  const advice = board.drops.find(({ move }) => move === advised);
  // Someone who only looks on is shown a whole move at once.
  const shown = seatsHeld.length === 0 &&
    advice && { place: advice.places[0], change: advice.change ?? undefined };
  const picked: Picked = shown || (held.turn === turn ? held.picked : {});
  const set = (next: Picked) => setHeld({ turn, picked: next });
  const change = typeof picked.change === "number" ? picked.change : null;
  // With doubles, and with three alike, there is no die to pick.
  const [first] = board.drops;
  const isSettled = board.drops.every(({ places }) => places[0] === first?.places[0]);
  const place = picked.place ?? (isSettled ? first?.places[0] : undefined);

  const dropOf = (from: number | undefined, column: number) => {
    const drops = board.drops.filter(
      (drop) => drop.column === column && drop.places.includes(from ?? -1),
    );
    return (
      drops.find((drop) => drop.change === change) ?? drops.find((drop) => drop.change === null)
    );
  };

  /** Ask for a drop that is not on offer, to be told why not. */
  function attempt(from: number, column: number, isChanged = false) {
    const { value = 1, owner = null } = board.dice.find((die) => die.place === from) ?? {};
    const die = `${value}${owner === null ? "" : "ab"[owner]}`;
    play(`drop ${die} in ${column + 1}${isChanged ? ` as ${(value % FACES) + 1}` : ""}`);
  }

  const hand = {
    advice,
    tap: advice && nextTap(advice, place, picked.change),
    mayAct: board.drops.length + board.marks.length > 0,
    place,
    change,
    asking: picked.change === "asking",
    mayChange: board.drops.some((drop) => drop.change !== null),
    mayPick: (from: number) => board.drops.some((drop) => drop.places.includes(from)),
    mayDrop: (column: number) => dropOf(place, column) !== undefined,
    pick(from: number) {
      if (hand.mayPick(from)) set({ ...picked, place: from });
      else attempt(from, board.forced_column ?? 0);
    },
    changeTo: (value: number) => set({ ...picked, change: value }),
    toggleChange() {
      if (hand.mayChange)
        set({ place: picked.place, change: picked.change ? undefined : "asking" });
      else attempt(first?.places[0] ?? CELLS, first?.column ?? 0, true);
    },
    drop(column: number, from = place) {
      const drop = dropOf(from, column);
      if (drop) play(drop.move);
      else if (from !== undefined && column >= 0 && column < COLUMNS) attempt(from, column);
    },
    mark(pattern: number) {
      const marks = board.marks.filter((mark) => mark.pattern === pattern);
      play((marks.find(({ move }) => move === advised) ?? marks[0])?.move ?? "skip");
    },
  };

  function press(key: string, mayMark: (pattern: number) => boolean): void {
    const digit = /^[1-6]$/.test(key) ? Number(key) : 0;
    if (board.marks.length) {
      if (key === " ") play("skip");
      else if (digit && mayMark(digit - 1)) hand.mark(digit - 1);
    } else if (key === "Escape") set({});
    else if (key.toLowerCase() === "c" && hand.mayChange) hand.toggleChange();
    else if (key === " " && board.forced_column !== null) hand.drop(board.forced_column);
    else if (digit && hand.asking) hand.changeTo(digit);
    else if (digit && digit <= COLUMNS) pressPlace(digit - 1);
  }

  // Two presses make a turn whatever was rolled, so that the rhythm never changes.
  function pressPlace(index: number): void {
    if (picked.place !== undefined) hand.drop(board.forced_column ?? index);
    else if (place !== undefined || hand.mayPick(CELLS + index)) hand.pick(place ?? CELLS + index);
  }

  return { ...hand, press };
}

/** The first part in which what has been picked differs from what is advised. */
function nextTap(advice: IcePackDrop, place: number | undefined, change: Picked["change"]) {
  if (!advice.places.includes(place ?? -1)) return "die";
  if (change === "asking" && advice.change) return "value";
  return (change ?? null) === advice.change ? "column" : "change";
}

export type Hand = ReturnType<typeof useHand>;

export function useKeys(onPress: (key: string) => void): void {
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent) {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
      const pressesButton =
        event.key === " " &&
        event.target instanceof HTMLButtonElement &&
        event.target.matches(":focus-visible");
      if (!isShortcut && !pressesButton && !document.querySelector("dialog[open]"))
        onPress(event.key);
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
