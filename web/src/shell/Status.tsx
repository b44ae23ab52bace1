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
  const [previous, last] = [undefined, undefined, ...log.filter((event) => event.text)].slice(-2);
  // A step that asks for no pause is followed at once by the next, so the two are told together.
  const text = [previous?.seconds === 0 && previous.cue && previous.text, last?.text]
    .filter(Boolean)
    .join(" ");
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
    if (!mover)
      return <span class="by-chance">{possessive(seats[view.player]?.name ?? "")} turn…</span>;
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
          <Sentence text={text} seats={seats} /> {secrets && <b>{last?.secret}</b>}
        </p>
      )}
      <p class="now">{now()}</p>
    </section>
  );
}
