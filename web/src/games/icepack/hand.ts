// What the player has picked so far in a turn, by touch or by key.

import { useLayoutEffect, useState } from "preact/hooks";
import type { IcePackBoard } from "../../wire";
import { CELLS, COLUMNS } from "./layout";

interface Picked {
  place?: number;
  /** The value that the die is to become, or "asking" while that is being picked. */
  change?: number | "asking";
}

export function useHand(board: IcePackBoard, play: (move: string) => void) {
  const turn = `${board.turn} ${board.player} ${board.drops.length}`;
  const [held, setHeld] = useState({ turn, picked: {} as Picked });
  const picked = held.turn === turn ? held.picked : {};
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

  const hand = {
    place,
    change,
    asking: picked.change === "asking",
    mayChange: board.drops.some((drop) => drop.change !== null),
    mayPick: (from: number) => board.drops.some((drop) => drop.places.includes(from)),
    mayDrop: (column: number) => dropOf(place, column) !== undefined,
    pick: (from: number) => set({ ...picked, place: from }),
    changeTo: (value: number) => set({ ...picked, change: value }),
    toggleChange: () => set({ place: picked.place, change: picked.change ? undefined : "asking" }),
    drop(column: number, from = place) {
      const drop = dropOf(from, column);
      if (drop) play(drop.move);
    },
    mark: (pattern: number) =>
      play(board.marks.find((mark) => mark.pattern === pattern)?.move ?? "skip"),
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
