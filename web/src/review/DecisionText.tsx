import type { Seat } from "../board/game";
import { Sentence } from "../ui/Sentence";
import { capitalised } from "../ui/words";
import type { Decision, Review } from "../wire";
import { amount, costText, isFault, luckyGuess, SIGNS } from "./numbers";

interface Props {
  decision: Decision;
  seats: Seat[];
  review: Review;
}

function fallOf({ decision: { step, seat, cost }, review: { chances, solo } }: Props): string {
  const before = chances[step]?.[seat] ?? 0;
  return `${costText(cost, solo)}: from ${amount(before, solo)} to ${amount(before - cost, solo)}`;
}

/** The move that is about to be played, beside the best one unless that is still to be found. */
export function DecisionText(props: Props & { isPuzzle: boolean }) {
  const { decision, seats, review, isPuzzle } = props;
  const { step, seat, move_words, best_words, reason, cost, verdict } = decision;
  return (
    <>
      <p class="now">
        <Verdict decision={decision} /> <bdi>{seats[seat]?.name}</bdi> chose{" "}
        <q>
          <Sentence text={move_words} seats={seats} />
        </q>
        {cost > 0 && `, which cost ${fallOf(props)}`}.
        {luckyGuess(review)?.step === step && " It won by luck."}
      </p>
      <p class="last">
        {isPuzzle ? (
          <b class="better">Can you find a better move? Play it on the board.</b>
        ) : (
          <>
            {verdict !== "best" && (
              <b class="better">
                {cost > 0 ? "Better" : "Best"}: <Sentence text={best_words} seats={seats} />.{" "}
              </b>
            )}
            <Sentence text={reason} seats={seats} />
          </>
        )}
      </p>
    </>
  );
}

/** What a move that the reader has tried is worth. */
export function TrialText(props: Props & { onGiveUp?(): void }) {
  const { decision, seats, review, onGiveUp } = props;
  const { step, seat, move_words, reason, cost, verdict } = decision;
  const kept = amount(review.chances[step]?.[seat] ?? 0, review.solo);
  return (
    <>
      <p class="now">
        <Verdict decision={decision} />{" "}
        <q>
          <Sentence text={move_words} seats={seats} />
        </q>{" "}
        {cost > 0 ? `would cost ${fallOf(props)}.` : `would keep ${kept}.`}
      </p>
      <p class="last">
        {verdict === "best" && <Sentence text={reason} seats={seats} />}
        {isFault(decision) && "There is a better move. "}
        {onGiveUp && (
          <button type="button" onClick={onGiveUp}>
            <u>Show the answer</u>
          </button>
        )}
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
