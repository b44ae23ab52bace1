import type { Mood } from "../../sound/tableSounds";
import type { Update } from "../../wire";

/** What the result means to the people at this screen. Alone, only a new best is a win. */
export function moodOf({ view, own, seats, bests }: Update): Mood {
  if (seats.length === 1) return own.length && bests[0]?.is_this_game ? "won" : "even";
  const isUndecided = view.winners.length === 0 || view.winners.length === seats.length;
  if (own.length === 0 || isUndecided) return "even";
  const isOwnWin = (seat: number) => own.includes(seat) && seats[seat]?.status !== "resigned";
  return view.winners.some(isOwnWin) ? "won" : "lost";
}
