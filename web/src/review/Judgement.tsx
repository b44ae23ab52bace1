import type { Seat } from "../board/game";
import { capitalised } from "../ui/words";
import type { Decision } from "../wire";
import { price, SIGNS } from "./figures";

/** The move that is about to be played, beside the best one. */
export function Judgement({
  decision,
  seats,
  solo,
}: {
  decision: Decision;
  seats: Seat[];
  solo: boolean;
}) {
  const { seat, move, best, reason, cost, verdict } = decision;
  return (
    <>
      <p class="now">
        <Verdict decision={decision} /> <bdi>{seats[seat]?.name}</bdi> chose <q>{move}</q>
        {cost > 0 && `, which cost ${price(cost, solo)}`}.
      </p>
      <p class="last">
        {verdict !== "best" && (
          <b class="better">
            {cost > 0 ? "Better" : "As good"}: <q>{best}</q>.{" "}
          </b>
        )}
        {reason}
      </p>
    </>
  );
}

export function Verdict({ decision: { verdict } }: { decision: Decision }) {
  return (
    <b class={`verdict ${verdict}`}>
      {capitalised(verdict)}
      {SIGNS[verdict] && <span aria-hidden="true"> {SIGNS[verdict]}</span>}
    </b>
  );
}
