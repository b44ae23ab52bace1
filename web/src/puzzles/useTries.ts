// A player's tries at one puzzle.

import { useRef, useState } from "preact/hooks";
import { fetchSolution, tryPuzzle } from "../net/puzzles";
import { useAction } from "../ui/useAction";
import type { Answer, TryView } from "../wire";

export interface Shown {
  tried: TryView;
  /** The events before this one were shown after an earlier move of the same try. */
  newFrom: number;
  isGivenAway: boolean;
}

export function useTries(id: string) {
  const [shown, setShown] = useState<Shown | null>(null);
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [rated, setRated] = useState<TryView | null>(null);
  const moves = useRef<string[]>([]);
  const { run, isBusy, problem } = useAction();

  function show(tried: TryView, newFrom: number, isGivenAway: boolean) {
    setShown({ tried, newFrom, isGivenAway });
    if (tried.answer) setAnswer(tried.answer);
    if (tried.solving) setRated(tried);
  }

  const play = (move: string) =>
    run(async () => {
      if (shown && shown.tried.verdict !== "right") return;
      const tried = await tryPuzzle(id, [...moves.current, move]);
      moves.current.push(move);
      show(tried, shown?.tried.events.length ?? 0, false);
    });

  function restart() {
    moves.current = [];
    setShown(null);
  }

  const giveUp = () =>
    run(async () => {
      restart();
      show(await fetchSolution(id), 0, true);
    });

  return { shown, answer, rated, isBusy, problem, play, restart, giveUp };
}
