import { useState } from "preact/hooks";
import { usePolling } from "../app/usePolling";
import { fetchToday } from "../net/puzzles";
import type { Lobby, Today } from "../wire";

/** Often enough to turn over soon after midnight. */
const REFRESH_MS = 60_000;

let lastKnown: Today | null = null;

/** With its games in the lobby's order. */
export function useToday({ games }: Lobby) {
  const [today, setToday] = useState(lastKnown);
  const [failure, setFailure] = useState("");
  const place = ({ game }: { game: string }) => games.findIndex(({ name }) => name === game);
  function hear(news: Today) {
    lastKnown = { ...news, games: news.games.toSorted((a, b) => place(a) - place(b)) };
    setToday(lastKnown);
  }
  usePolling(
    () => fetchToday().then(hear, ({ message }: Error) => setFailure(message)),
    REFRESH_MS,
  );
  return { today, failure };
}

/** Stands for a theme, in the address of a puzzle from a player's own games. */
export const OWN_MISTAKES = "your-mistakes";
