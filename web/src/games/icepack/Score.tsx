import { SeatName } from "../../board/SeatName";
import { type Box, onBox } from "../../board/Stage";
import type { IcePackSheet } from "../../wire";
import type { Props } from "./Board";

const TIERS = ["Rows", "Diagonals", "Two rows"];

export function Score({ board, seats, over, seat, box }: Props & { seat: number; box: Box }) {
  const { score, points, goal } = board.sheets[seat] as IcePackSheet;
  const isActive = seats.length > 1 && !over && seat === board.player;
  const parts = [
    `Patterns: ${points.patterns.reduce((sum, each) => sum + each)}`,
    `changes: ${points.changes}`,
    ...(points.bonuses ? [`bonus: ${points.bonuses}`] : []),
  ];
  return (
    <section
      class={isActive ? "slab score active" : "slab score"}
      style={{ ...onBox(box), "--seat": seats[seat]?.colour }}
    >
      <header>
        <h2>
          <SeatName {...{ seats, seat }} />
        </h2>
        <b key={score} class="total">
          {score} <small>points</small>
        </b>
      </header>
      <p>{parts.join(", ")}</p>
      {goal.length > 0 && (
        <p class="goal">
          <span class="unseen">Goal:</span>
          {goal.map(
            ([made = 0, needed = 0], tier) =>
              needed > 0 && (
                <b key={tier} class={made >= needed ? "met" : undefined}>
                  {TIERS[tier]} {made >= needed ? "✓" : `${made}/${needed}`}
                </b>
              ),
          )}
        </p>
      )}
    </section>
  );
}
