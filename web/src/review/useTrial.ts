// Trying another move in the place of one that was played.

import { useEffect, useRef, useState } from "preact/hooks";
import { tryMove } from "../net/api";
import type { Decision, Trial, Tried } from "../wire";

export type Outcome = Tried | Error | "waiting" | null;

/** An outcome lasts until the viewer goes to another step. */
export function useTrial(step: number, onTried: (tried: Decision) => void) {
  const [outcome, setOutcome] = useState<Outcome>(null);
  const asked = useRef(0);

  function clear() {
    asked.current++;
    setOutcome(null);
  }
  useEffect(() => clear, [step]);

  /** The moves that the review has judged keep its numbers. */
  function attempt(trial: Trial, judged: Decision) {
    if (outcome === "waiting") return;
    const number = ++asked.current;
    setOutcome("waiting");
    tryMove(trial).then(
      (tried) => {
        if (number !== asked.current) return;
        const decision = tried.decision.move === judged.move ? judged : tried.decision;
        setOutcome({ ...tried, decision });
        onTried(decision);
      },
      (error: Error) => number === asked.current && setOutcome(error),
    );
  }

  return { outcome, attempt, clear };
}
