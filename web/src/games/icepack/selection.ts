// What the player has picked so far in a turn, by touch or by key.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { REACTION_MS } from "../../board/lateInput";
import type { IcePackDrop } from "../../wire";
import type { Props } from "./Board";
import { CELLS, COLUMNS } from "./layout";
import { SKIP, writeDrop } from "./moves";

export const FACES = 6;

export interface Picked {
  place?: number;
  /** The value that the die is to become, or "asking" while that is being picked. */
  change?: number | "asking";
}

/** `onMiss` hears of a pick of a pattern that is not there, which scores nothing. */
export function useHand(props: Props, onMiss: (pattern: number) => void) {
  const { turn, player, drops } = props.board;
  const choiceKey = `${turn} ${player} ${drops.length}`;
  const [kept, keep] = useState({ choiceKey, picked: {} as Picked });
  const picked = kept.choiceKey === choiceKey ? kept.picked : {};
  return handOf(props, picked, (next) => keep({ choiceKey, picked: next }), onMiss);
}

export function handOf(
  { board, advised, play }: Pick<Props, "board" | "advised" | "play">,
  picked: Picked,
  set: (next: Picked) => void,
  onMiss: (pattern: number) => void = () => {},
) {
  const advice = board.drops.find(({ move }) => move === advised);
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
    const die = board.dice.find((each) => each.place === from);
    if (die) play(writeDrop(die, column, isChanged ? (die.value % FACES) + 1 : undefined));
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
      if (marks.length === 0) onMiss(pattern);
      play((marks.find(({ move }) => move === advised) ?? marks[0])?.move ?? SKIP);
    },
  };

  function press(key: string, mayMark: (pattern: number) => boolean): void {
    const digit = /^[1-6]$/.test(key) ? Number(key) : 0;
    if (board.marks.length) {
      if (key === " ") play(SKIP);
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

export type Hand = ReturnType<typeof handOf>;

export function useKeys(onPress: (key: string) => void): void {
  const lastSpace = useRef(-Infinity);
  useLayoutEffect(() => {
    function listen({ key, target, timeStamp, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent) {
      if (ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog[open]")) return;
      if (key === " ") {
        const pressesButton =
          target instanceof HTMLButtonElement && target.matches(":focus-visible");
        // Space both hurries a drop and skips its pattern, which a second press cannot have seen.
        if (pressesButton || timeStamp - lastSpace.current < REACTION_MS) return;
        lastSpace.current = timeStamp;
      }
      onPress(key);
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
