import type { Seat } from "../board/game";
import { Sentence } from "../ui/Sentence";
import { capitalised, headline, listed, possessive, ruleIn } from "../ui/words";
import type { Update, VisibleEvent } from "../wire";

interface Story {
  seats: Seat[];
  log: VisibleEvent[];
  secrets: boolean;
}

interface Props extends Story {
  update: Update;
  online: boolean;
  mine: boolean;
  gathering: boolean;
  halted: boolean;
  onResult(): void;
  onAbsence(): void;
}

/** What just happened, whose turn it is, and what to do now. */
export function Status(props: Props) {
  const { refusal, hint } = props.update;
  return (
    <section class={props.mine ? "status mine" : "status"}>
      {!refusal && !hint && <LastStep {...props} />}
      <div aria-live="polite">
        {refusal && <p class="last refusal">{ruleIn(refusal)}</p>}
        <p class="now">
          <Now {...props} />
        </p>
      </div>
    </section>
  );
}

export function LastStep({ log, seats, secrets }: Story) {
  const [previous, last] = [undefined, undefined, ...log.filter((event) => event.text)].slice(-2);
  // A step that asks for no pause is followed at once by the next, so the two are told together.
  const text = [previous?.seconds === 0 && previous.cue && previous.text, last?.text]
    .filter(Boolean)
    .join(" ");
  return (
    <p key={last?.step} class={last && last.by < 0 ? "last by-chance" : "last"}>
      <Sentence text={text} seats={seats} /> {secrets && <b>{last?.secret}</b>}
    </p>
  );
}

function Now({ update, seats, online, mine, gathering, halted, onResult, onAbsence }: Props) {
  const { view, held, hint, clock } = update;
  const mover = seats[view.to_move ?? -1];
  if (!online) return "The connection was lost. Trying again…";
  if (gathering) return "The game begins when every seat is taken.";
  if (view.to_move === null) {
    return (
      <button type="button" onClick={onResult}>
        {headline(update)} <u>See the result</u>
      </button>
    );
  }
  const awaited = clock?.awaited.length ? clock.awaited : [view.to_move];
  const gone = awaited
    .map((seat) => update.seats[seat])
    .find((face) => face?.presence === "absent");
  if (gone && held.length) {
    return (
      <button type="button" onClick={onAbsence}>
        {gone.name} has gone. <u>Wait, or let a bot play</u>
      </button>
    );
  }
  if (halted) {
    const others = clock?.awaited.filter((seat) => !held.includes(seat)) ?? [];
    const names = listed(others.map((seat) => seats[seat]?.name ?? ""));
    return names ? `Waiting for ${names} to be ready.` : "The clock is stopped.";
  }
  if (!mover)
    return <span class="by-chance">{possessive(seats[view.player]?.name ?? "")} turn…</span>;
  if (hint) {
    return (
      <span class="hint">
        <b>Hint</b> <Sentence text={hint.reason} seats={seats} /> <i>{capitalised(hint.odds)}.</i>
      </span>
    );
  }
  const isAway = update.seats[view.to_move]?.presence === "away";
  const aside = held.length ? (isAway ? "They are away." : "") : "You are watching.";
  return (
    <>
      <b style={{ "--seat": mover.colour }}>{possessive(mover.name)} move</b>{" "}
      {mine ? view.prompt : aside}
    </>
  );
}
