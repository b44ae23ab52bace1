import type { Sighting, Update } from "../wire";
import { headline } from "./EndScreen";
import type { Seat } from "./game";
import { Sentence } from "./Sentence";
import { capitalised, possessive } from "./words";

interface Props {
  update: Update;
  seats: Seat[];
  log: Sighting[];
  secrets: boolean;
  online: boolean;
  halted: boolean;
  onResult(): void;
}

/** What just happened, whose turn it is, and what to do now. */
export function Status({ update, seats, log, secrets, online, halted, onResult }: Props) {
  const { view, held, refusal } = update;
  const last = log.findLast((event) => event.text);
  const mover = seats[view.to_move ?? -1];
  const mine = online && !halted && view.to_move !== null && held.includes(view.to_move);

  function now() {
    if (!online) return "The connection was lost. Trying again…";
    if (view.to_move === null) {
      return (
        <button type="button" onClick={onResult}>
          {headline(update)} <u>See the result</u>
        </button>
      );
    }
    if (halted) return "The clock is stopped.";
    if (!mover) return "…";
    const whose = <b style={{ "--seat": mover.colour }}>{possessive(mover.name)} move</b>;
    if (mine) {
      return (
        <>
          {whose} {view.prompt}
        </>
      );
    }
    return (
      <>
        {whose} {held.length ? "" : "You are watching."}
      </>
    );
  }

  return (
    <section class={mine ? "status mine" : "status"} aria-live="polite">
      {refusal ? (
        <p class="last refusal">{capitalised(refusal)}.</p>
      ) : (
        <p key={last?.step} class={last && last.by < 0 ? "last by-chance" : "last"}>
          {last && <Sentence text={last.text} seats={seats} />} {secrets && <b>{last?.secret}</b>}
        </p>
      )}
      <p class="now">{now()}</p>
    </section>
  );
}
