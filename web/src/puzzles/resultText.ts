import type { DailyBoard } from "../wire";

const SQUARES = 10;

type Figures = Pick<DailyBoard, "day" | "score" | "most" | "bots_score" | "streak">;

/** Only totals, so it tells nobody anything of the dice. */
export function resultText(
  title: string,
  { day, score, most, bots_score, streak }: Figures,
): string {
  const filled = Math.round((SQUARES * (score ?? 0)) / most);
  const run = streak > 1 ? ` · ${streak} days in a row` : "";
  return [
    `icetable: ${title}, ${day}`,
    "🟦".repeat(filled) + "⬜".repeat(SQUARES - filled),
    `${score} points · the hard bot ${bots_score}${run}`,
  ].join("\n");
}
