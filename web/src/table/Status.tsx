import type { Seat } from "../board/game";
import { Sentence } from "../ui/Sentence";
import { asSpan, listed, possessive } from "../ui/words";
import type { HintView, Update, VisibleEvent } from "../wire";
import { hasGone, mayStandIn } from "./Players";

const SHORT_SECONDS = 90;

export interface History {
  seats: Seat[];
  log: VisibleEvent[];
  secrets: boolean;
}

interface Props extends History {
  update: Update;
  /** Null while it is covered. */
  hint: HintView | null;
  online: boolean;
  /** A request is waiting for the connection. */
  isSending: boolean;
  mine: boolean;
  hasOpenSeat: boolean;
  halted: boolean;
  /** What the board shows, if that is not the present. */
  aside: string;
  /** Of a turn that has a limit. */
  secondsLeft: number | null;
  onResult(): void;
  onAbsence(): void;
  onHideHint?(): void;
}

/** The seat that the table waits for: to move, or to throw the dice. */
export const moverOf = ({ thrower, view }: Update) => thrower ?? view.to_move;

/** What just happened, whose turn it is, and what to do now. */
export function Status(props: Props) {
  const problem = props.update.refusal || props.update.notice;
  return (
    <section class={props.mine ? "status mine" : "status"}>
      {!problem && !props.hint && <LastStep {...props} />}
      <div aria-live="polite">
        {problem && <p class="last refusal">{problem}</p>}
        <p class="now">
          {props.online ? <Now {...props} /> : <Offline isSending={props.isSending} />}
        </p>
      </div>
    </section>
  );
}

export function LastStep({ log, seats, secrets }: History) {
  const told = log.filter((event) => event.text.length);
  const [previous, last] = [told.at(-2), told.at(-1)];
  // A step that asks for no pause is followed at once by the next, so the two are told together.
  const isJoined = previous?.seconds === 0 && previous.cue !== null;
  return (
    <p key={last?.step} class="last">
      {isJoined && <Sentence text={previous.text} seats={seats} />}{" "}
      <Sentence text={last?.text ?? []} seats={seats} />{" "}
      <b>{secrets && <Sentence text={last?.secret ?? []} seats={seats} />}</b>
    </p>
  );
}

function Offline({ isSending }: { isSending: boolean }) {
  return isSending
    ? "The connection was lost. What you did will be sent once it is back…"
    : "The connection was lost. Trying again…";
}

function Now(props: Props) {
  const { update, seats, hint, mine, hasOpenSeat, halted, onResult, onAbsence } = props;
  const { view, held, clock } = update;
  const { secondsLeft } = props;
  const seat = moverOf(update);
  const mover = seats[seat ?? -1];
  if (props.aside) return props.aside;
  if (hasOpenSeat) return "The game begins when every seat is taken.";
  if (seat === null) {
    return (
      <button type="button" onClick={onResult}>
        {update.headline} <u>See the result</u>
      </button>
    );
  }
  const awaited = clock?.awaited.length ? clock.awaited : [seat];
  const gone = update.seats[awaited.find((each) => mayStandIn(update, each, secondsLeft)) ?? -1];
  if (gone && held.length) {
    return (
      <button type="button" onClick={onAbsence}>
        {gone.name} {update.days_a_turn ? "is out of time" : "has gone"}.{" "}
        <u>Wait, or let a bot play</u>
      </button>
    );
  }
  if (halted) {
    const others = clock?.awaited.filter((seat) => !held.includes(seat)) ?? [];
    const names = listed(others.map((seat) => seats[seat]?.name ?? ""));
    return names ? `Waiting for ${names} to be ready.` : "The clock is stopped.";
  }
  const whose = (seat: number) =>
    held.length === 1 && held[0] === seat ? "Your" : possessive(seats[seat]?.name ?? "");
  if (!mover) return `${whose(view.player)} turn…`;
  if (hint) return <Hint {...props} hint={hint} />;
  return (
    <>
      <b style={{ "--seat": mover.colour }}>{whose(seat)} move</b>{" "}
      {!mine ? (
        whyWait(update, seat)
      ) : update.thrower !== null ? (
        "Throw the dice."
      ) : (
        <Sentence text={view.prompt} seats={seats} />
      )}
      <TimeLeft update={update} seconds={secondsLeft} />
    </>
  );
}

/** In a live game it shows only once time is short, or its player has gone. */
function TimeLeft({ update, seconds }: { update: Update; seconds: number | null }) {
  const waited = update.seats.filter((_, seat) => update.waits_for.includes(seat));
  if (seconds === null || waited.length === 0) return null;
  const isShort = seconds <= SHORT_SECONDS;
  if (!(update.days_a_turn || isShort || waited.some(hasGone))) return null;
  return (
    <span class={isShort ? "tag yours" : "tag"} aria-live="off">
      {seconds > 0 ? `${asSpan(seconds)} left` : "Time is up"}
    </span>
  );
}

function Hint({ hint, seats, onHideHint }: Props & { hint: HintView }) {
  return (
    <span class="hint">
      <b>Hint</b>{" "}
      <strong>
        <Sentence text={hint.words} seats={seats} />.
      </strong>{" "}
      <Sentence text={hint.reason} seats={seats} />{" "}
      <i>
        <Sentence text={hint.odds} seats={seats} />
      </i>{" "}
      {onHideHint && (
        <button type="button" onClick={onHideHint}>
          <u>Hide it</u>
        </button>
      )}
    </span>
  );
}

function whyWait({ own, seats, turn_seconds }: Update, mover: number): string {
  if (own.length === 0) return "You are watching.";
  const status = seats[mover]?.status;
  if (status === "elsewhere") return "They are still at the last game.";
  if (status !== "away" && status !== "absent") return "";
  return turn_seconds ? "They are away." : "They are away. The table waits.";
}
