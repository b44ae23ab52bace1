// In the lobby: the day's puzzles and the daily game.

import "./puzzles.css";
import { link } from "../app/routes";
import { titleOf } from "../lobby/titles";
import { counted } from "../ui/words";
import type { DailyStatus, GamePuzzles, Lobby } from "../wire";
import { OWN_MISTAKES, useToday } from "./useToday";

export function dailyWords({ table, score, streak }: DailyStatus): string {
  const state =
    score !== null ? counted(score, "point") : table ? "Carry on" : "The same dice for all";
  return streak > 1 ? `${state} · ${streak} days in a row` : state;
}

export const daysWords = ({ is_days_solved: isSolved }: GamePuzzles) =>
  isSolved === null ? "Today’s puzzle" : isSolved ? "Solved ✓" : "Tried";

export function TodayStrip({ lobby }: { lobby: Lobby }) {
  const { today } = useToday(lobby);
  const [mistake] = today?.mistakes_due ?? [];
  return (
    <nav class="today" aria-label="Today">
      {today?.daily_games.map((daily) => (
        <a
          key={daily.game}
          class={daily.score === null ? "open" : undefined}
          href={link("daily", daily.game)}
        >
          <b>Daily {titleOf(lobby, daily.game)}</b>
          <span>{dailyWords(daily)}</span>
        </a>
      ))}
      {mistake && (
        <a class="open" href={link("puzzle", mistake, OWN_MISTAKES)}>
          <b>Your own mistakes</b>
          <span>{today?.mistakes_due.length} to solve</span>
        </a>
      )}
      {today?.games.map((each) => (
        <a key={each.game} href={link("puzzle", each.of_the_day)}>
          <b>{titleOf(lobby, each.game)}</b>
          <span>{daysWords(each)}</span>
        </a>
      ))}
      {today && (
        <a href={link("puzzles")}>
          <b>More puzzles</b>
          <span>By rating or theme</span>
        </a>
      )}
    </nav>
  );
}
