// Who is at the table, and what they say.

import "./players.css";
import { useEffect, useState } from "preact/hooks";
import type { Seat } from "../board/game";
import type { Send } from "../net/useConnection";
import { Face } from "../ui/Face";
import { counted } from "../ui/words";
import type { Said, SeatView, Update } from "../wire";
import { winsOf } from "./tally";

const BUBBLE_MS = 4000;

const STATUSES: Record<SeatView["status"], string> = {
  bot: "",
  open: "waiting for a friend",
  here: "here",
  elsewhere: "at another of these games",
  away: "away",
  absent: "gone",
  replaced: "gone: a bot plays",
  resigned: "resigned: a bot plays",
};

export const hasGone = ({ status }: SeatView) => status === "away" || status === "absent";

interface Props {
  update: Update;
  seats: Seat[];
  send: Send;
}

export function Players(props: Props & { phrases: string[]; onSaid?(): void }) {
  const { update, send, phrases, onSaid } = props;
  function say(phrase: string) {
    send({ type: "say", phrase });
    onSaid?.();
  }
  return (
    <div class="players-panel">
      <Roster {...props} />
      {update.seats.some(({ may_hint, status }) => status === "here" && !may_hint) && (
        <p class="aside">A player gets hints once everyone else allows it.</p>
      )}
      {update.watching > 0 && <p class="aside">{update.watching} watching</p>}
      {update.own.length > 0 && (
        <div class="phrases">
          {phrases.map((phrase) => (
            <button key={phrase} type="button" onClick={() => say(phrase)}>
              {phrase}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export function Roster({ update, seats, send }: Props) {
  const { view, own, hosts, games } = update;
  const isRunning = view.to_move !== null;
  const hasBegun = update.seats.every(({ status }) => status !== "open");
  const mayReplace = ({ status }: SeatView) =>
    status === "open"
      ? hosts
      : status === "absent" && update.allows_stand_ins && (hosts || own.length > 0);
  return (
    <ul class="roster">
      {update.seats.map((player, seat) => {
        const { name, bot, status, may_hint, allowed_hints, hints_taken, level } = player;
        const notes = [
          own.includes(seat) && status === "here" ? "you" : STATUSES[status],
          level && `level ${level}`,
          games > 0 && winsOf(player),
          hints_taken > 0 ? counted(hints_taken, "hint") : may_hint && "may ask for hints",
        ];
        return (
          <li key={seat} class={status} style={{ "--seat": seats[seat]?.colour }}>
            <Face level={level} />
            <p>
              <bdi class="name">{name}</bdi>
              <span class="aside">{notes.filter(Boolean).join(" · ")}</span>
            </p>
            {!hasBegun && status !== "open" && (hosts || own.includes(seat)) ? (
              <button
                type="button"
                class="button"
                aria-label={own.includes(seat) ? `Stand up as ${name}` : `Free the seat of ${name}`}
                onClick={() => send({ type: "open", seat })}
              >
                {own.includes(seat) ? "Stand up" : "Free the seat"}
              </button>
            ) : isRunning && mayReplace(player) ? (
              <button type="button" class="button" onClick={() => send({ type: "bot", seat })}>
                Let a bot play
              </button>
            ) : (
              isRunning &&
              own.some((each) => each !== seat) &&
              status !== "open" &&
              !bot && (
                <label>
                  <input
                    type="checkbox"
                    aria-label={`Allow hints for ${name}`}
                    checked={allowed_hints}
                    onChange={() => send({ type: "allow_hints", seat, allowed: !allowed_hints })}
                  />
                  Allow hints
                </label>
              )
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Bubble({ said, seats }: { said: Said | null; seats: Seat[] }) {
  const [faded, setFaded] = useState<Said | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setFaded(said), BUBBLE_MS);
    return () => clearTimeout(timer);
  }, [said]);
  const seat = seats[said?.seat ?? -1];
  return (
    <div class="bubble" aria-live="polite">
      {said !== faded && seat && (
        <p style={{ "--seat": seat.colour }}>
          <bdi class="name">{seat.name}:</bdi> {said?.phrase}
        </p>
      )}
    </div>
  );
}
