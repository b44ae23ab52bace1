import type { Seat } from "../board/game";
import type { Review, Summary as Totals } from "../wire";
import { Verdict } from "./DecisionText";
import { amount, change, costText } from "./numbers";

interface Props {
  review: Review;
  seats: Seat[];
  steps: number;
  onPick(steps: number): void;
}

/** Skill against luck, and the worst decisions. */
export function Summary({ review, seats, steps, onPick }: Props) {
  const { solo, over, worst } = review;
  const wasCutShort = review.seats.some(({ interruption }) => interruption !== 0);
  const rows: [string, (totals: Totals) => string | number][] = [
    ["At the start", ({ start }) => amount(start, solo)],
    ["Skill", ({ skill }) => change(skill, solo)],
    ["Luck", ({ luck }) => change(luck, solo)],
    ["Early end", ({ interruption }) => change(interruption, solo)],
    [over ? "Result" : "Now", ({ result }) => amount(result, solo)],
    ["Inaccuracies", ({ verdicts }) => verdicts.inaccuracy ?? 0],
    ["Mistakes", ({ verdicts }) => verdicts.mistake ?? 0],
    ["Blunders", ({ verdicts }) => verdicts.blunder ?? 0],
  ];
  return (
    <div class="dialog-body summary" tabIndex={0}>
      <table>
        <caption>{solo ? "Expected score" : "Chance to win"}, and what moved it</caption>
        <thead>
          <tr>
            <td />
            {seats.map(({ name, colour }, seat) => (
              <th key={seat} scope="col" style={{ "--seat": colour }}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows
            .filter(([label]) => wasCutShort || label !== "Early end")
            .map(([label, cell]) => (
              <tr key={label} class={label === "Inaccuracies" ? "counts" : undefined}>
                <th scope="row">{label}</th>
                {review.seats.map((totals, seat) => (
                  <td key={seat}>{cell(totals)}</td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
      <p class="small-print">Skill is how everyone’s moves shifted the graph.</p>
      <h3>Worst decisions</h3>
      {worst.length === 0 && <p>None. Nobody made a clear mistake.</p>}
      {worst.map((decision) => (
        <button
          key={decision.step}
          type="button"
          class="fault"
          aria-current={decision.step === steps}
          onClick={() => onPick(decision.step)}
        >
          <span>
            <Verdict decision={decision} /> cost {costText(decision.cost, solo)}
          </span>
          <span>
            Turn {decision.turn}: <bdi class="name">{seats[decision.seat]?.name}</bdi>,{" "}
            <q>{decision.move}</q>
          </span>
        </button>
      ))}
    </div>
  );
}
