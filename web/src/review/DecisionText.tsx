import type { Seat } from "../board/game";
import { Sentence } from "../ui/Sentence";
import { capitalised } from "../ui/words";
import type { Decision, Review } from "../wire";
import { amount, costText, luckyGuess, SIGNS } from "./numbers";

/** The move that is about to be played, beside the best one. */
export function DecisionText({
  decision,
  seats,
  review,
}: {
  decision: Decision;
  seats: Seat[];
  review: Review;
}) {
  const { step, seat, move, best, reason, cost, verdict } = decision;
  const [before, solo] = [review.chances[step]?.[seat] ?? 0, review.solo];
  const fall = `from ${amount(before, solo)} to ${amount(before - cost, solo)}`;
  return (
    <>
      <p class="now">
        <Verdict decision={decision} /> <bdi>{seats[seat]?.name}</bdi> chose <q>{move}</q>
        {cost > 0 && `, which cost ${costText(cost, solo)}: ${fall}`}.
        {luckyGuess(review)?.step === step && " It won by luck."}
      </p>
      <p class="last">
        {verdict !== "best" && (
          <b class="better">
            {cost > 0 ? "Better" : "Best"}: <q>{best}</q>.{" "}
          </b>
        )}
        <Sentence text={reason} seats={seats} />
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
