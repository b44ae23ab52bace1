// A review as it arrives: the game first, and then ever more of its judgements.

import { useEffect, useState } from "preact/hooks";
import { fetchReview } from "../net/api";
import type { DecisionBoard, Review, ReviewedGame, ReviewNews } from "../wire";

export interface Arrived {
  isQueued: boolean;
  game: ReviewedGame | null;
  review: Review | null;
  /** By step. */
  boards: Record<number, DecisionBoard>;
  isWhole: boolean;
  problem: string;
}

const NOTHING: Arrived = {
  isQueued: false,
  game: null,
  review: null,
  boards: {},
  isWhole: false,
  problem: "",
};

function withNews(old: Arrived, news: ReviewNews): Arrived {
  switch (news.type) {
    case "waiting":
      return { ...old, isQueued: true };
    case "opened":
      return { ...old, game: news.game, isQueued: false };
    case "failure":
      return { ...old, problem: news.error };
    default: {
      const boards = Object.fromEntries(news.boards.map((board) => [board.step, board]));
      const isWhole = news.type === "reviewed";
      return { ...old, review: news.review, boards: { ...old.boards, ...boards }, isWhole };
    }
  }
}

/** It starts again whenever `getRecord` changes. */
export function useReview(getRecord: (() => Promise<BodyInit>) | null, you?: number): Arrived {
  const [arrived, setArrived] = useState(NOTHING);
  useEffect(() => {
    const leaving = new AbortController();
    const hear = (news: ReviewNews) =>
      leaving.signal.aborted || setArrived((old) => withNews(old, news));
    setArrived(NOTHING);
    getRecord?.()
      .then((record) => fetchReview(record, you, leaving.signal, hear))
      .catch(({ message }: Error) => hear({ type: "failure", error: message }));
    return () => leaving.abort();
  }, [getRecord]);
  return arrived;
}
