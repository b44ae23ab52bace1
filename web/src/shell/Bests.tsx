import type { Best } from "../wire";
import { asMinutes, counted } from "./words";

export function Bests({ bests }: { bests: Best[] }) {
  if (bests.length === 0) return null;
  return (
    <table class="bests">
      <caption>Best games with these options</caption>
      <tbody>
        {bests.map((best, rank) => (
          <tr key={rank} aria-current={best.is_this_game}>
            <th scope="row">{best.score}</th>
            <td>{best.name}</td>
            <td>{best.seconds === null ? counted(best.turns, "turn") : asMinutes(best.seconds)}</td>
            <td>
              {new Date(`${best.day}T12:00`).toLocaleDateString([], {
                day: "numeric",
                month: "short",
              })}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
