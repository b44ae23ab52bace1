import { counted } from "../ui/words";
import type { Standing, Update } from "../wire";

/** As in "2 wins, 1 shared". */
export function winsOf({ wins, shared_wins }: Standing): string {
  return shared_wins ? `${counted(wins, "win")}, ${shared_wins} shared` : counted(wins, "win");
}

/** Everyone who has played in the series, with the leader first. */
export const standingsOf = ({ seats, bench }: Pick<Update, "seats" | "bench">): Standing[] =>
  [...seats, ...bench].sort((a, b) => b.wins - a.wins || b.shared_wins - a.shared_wins);

export const gamesOf = ({ games, draws }: Pick<Update, "games" | "draws">) =>
  draws ? `${counted(games, "game")}, with ${counted(draws, "draw")}` : counted(games, "game");
