import { asDay, asMinutes, counted } from "../../ui/words";
import type { Best } from "../../wire";

export function Bests({ bests }: { bests: Best[] }) {
  if (bests.length === 0) return null;
  return (
    <table class="ranking">
      <caption>Best games with these options</caption>
      <tbody>
        {bests.map((best, rank) => (
          <tr key={rank} aria-current={best.is_this_game}>
            <th scope="row">{best.has_goal ? counted(best.turns, "turn") : best.score}</th>
            <td>
              {best.name || (best.is_this_game && "This game")}{" "}
              {best.hinted && <small>with hints</small>}
            </td>
            <td>{tieBreak(best)}</td>
            <td>{asDay(new Date(`${best.day}T12:00`))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function tieBreak({ has_goal, score, turns, seconds }: Best): string {
  if (has_goal) return counted(score, "point");
  return seconds === null ? counted(turns, "turn") : asMinutes(seconds);
}
