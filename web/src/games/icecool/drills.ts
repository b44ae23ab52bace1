// The warm-up's talk with the server, which alone knows the physics.

import { useEffect, useRef, useState } from "preact/hooks";
import type { PracticeProps } from "../../board/game";
import type { IceCoolDrill, IceCoolDrillQuestion, IceCoolShot } from "../../wire";
import type { Point } from "./scene/geometry";
import { pathOf } from "./scene/timeline";

const PREVIEW_GAP_MS = 80;

export type Ask = PracticeProps["ask"];

export const questionFrom = (
  drill: number,
  { place, goal }: IceCoolDrill,
): IceCoolDrillQuestion => ({
  drill,
  place: [place[0], place[1]],
  goal,
});

export const shotOf = (before: IceCoolDrill, after: IceCoolDrill): IceCoolShot => ({
  catcher: -1,
  starts: [before.place],
  ends: [after.place],
  fish: [[]],
  film: after.film,
  prizes: [],
  caught: [],
  did_task: false,
  missed_task: false,
  id_cards: null,
  highlight_score: 0,
});

/** The whole path of a flick. One question is out at a time, and only the newest waits. */
export function usePreview(ask: Ask, attempt: IceCoolDrillQuestion | null): Point[] {
  const [answer, setAnswer] = useState<{ question: string; path: Point[] } | null>(null);
  const isAsking = useRef(false);
  const question = attempt && JSON.stringify(attempt);

  useEffect(() => {
    if (!question) return setAnswer(null);
    if (isAsking.current || answer?.question === question) return;
    isAsking.current = true;
    const reply = ask<IceCoolDrill>({ ...attempt, preview: true }).catch(() => null);
    const gap = new Promise((resolve) => setTimeout(resolve, PREVIEW_GAP_MS));
    Promise.all([reply, gap]).then(([current]) => {
      isAsking.current = false;
      setAnswer({ question, path: current?.film ? pathOf(current.film, 0) : [] });
    });
  }, [question, answer]);

  return question && answer ? answer.path : [];
}
