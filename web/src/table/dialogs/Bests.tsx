import { asDay, asMinutes, counted } from "../../ui/words";
import type { Best } from "../../wire";

export function Bests({ bests }: { bests: Best[] }) {
  if (bests.length === 0) return null;
  return (
    <table class="bests">
      <caption>Best games with these options</caption>
      <tbody>
        {bests.map((best, rank) => (
          <tr key={rank} aria-current={best.is_this_game}>
            <th scope="row">{best.score}</th>
            <td>
              {best.name} {best.hinted && <small>with hints</small>}
            </td>
            <td>{best.seconds === null ? counted(best.turns, "turn") : asMinutes(best.seconds)}</td>
            <td>{asDay(new Date(`${best.day}T12:00`))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
