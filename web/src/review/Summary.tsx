import type { Seat } from "../board/game";
import { Sentence } from "../ui/Sentence";
import { counted, possessive } from "../ui/words";
import type { Review } from "../wire";
import { Verdict } from "./DecisionText";
import { amount, change, costText, faultsOf } from "./numbers";

interface Props {
  review: Review;
  isWhole: boolean;
  seats: Seat[];
  followed: number;
  steps: number;
  onPick(steps: number): void;
}

/** One seat's skill against its luck, and its faults with the worst first. */
export function Summary({ review, isWhole, seats, followed, steps, onPick }: Props) {
  const { solo, over } = review;
  const totals = review.seats[followed];
  if (!totals) return null;
  const { start, skill, luck, interruption, result, verdicts } = totals;
  const faults = faultsOf(review, followed).sort((a, b) => b.cost - a.cost);
  const sums = [
    ["Start", amount(start, solo)],
    ["Skill", change(skill, solo)],
    ["Luck", change(luck, solo)],
    ...(interruption ? [["Early end", change(interruption, solo)]] : []),
    [over ? "Result" : "So far", amount(result, solo)],
  ];
  const decisions = Object.values(verdicts).reduce((sum, count) => sum + count, 0);
  return (
    <div class="dialog-body summary" tabIndex={0}>
      <h3>
        <bdi>{possessive(seats[followed]?.name ?? "")}</bdi>{" "}
        {solo ? "expected score" : "chance to win"}
      </h3>
      <dl>
        {sums.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="small-print">
        The start is before any set-up luck. Skill is how everyone’s moves shifted the graph. Of{" "}
        {counted(decisions, "decision")}, {verdicts.best ?? 0} could not have been better.
      </p>
      <h3>
        {faults.length ? "Try these again" : isWhole ? "No clear mistake" : "No mistake so far"}
      </h3>
      {faults.map((decision) => (
        <button
          key={decision.step}
          type="button"
          class="fault"
          aria-current={decision.step === steps}
          onClick={() => onPick(decision.step)}
        >
          <span>
            <Verdict decision={decision} /> cost {costText(decision.cost, solo)}, in turn{" "}
            {decision.turn}
          </span>
          <span>
            <Sentence text={decision.move_words} seats={seats} />
          </span>
        </button>
      ))}
    </div>
  );
}
