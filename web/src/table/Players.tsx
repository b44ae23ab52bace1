// Who is at the table, and what they say.

import "./players.css";
import { useEffect, useState } from "preact/hooks";
import type { Seat } from "../board/game";
import type { Send } from "../net/connection";
import { counted } from "../ui/words";
import type { Said, SeatFace, Update } from "../wire";

const BUBBLE_MS = 4000;

const PRESENCES: Record<SeatFace["presence"], string> = {
  bot: "",
  open: "waiting for a friend",
  here: "here",
  away: "away",
  absent: "gone",
  replaced: "gone: a bot plays",
  resigned: "resigned: a bot plays",
};

export const hasGone = ({ presence }: SeatFace) => presence === "away" || presence === "absent";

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
    <div class="company">
      <Roster {...props} />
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
  const { view, own, hosts, tally, games } = update;
  const isRunning = view.to_move !== null;
  const mayReplace = ({ presence }: SeatFace) =>
    presence === "open" ? hosts : presence === "absent" && (hosts || own.length > 0);
  return (
    <ul class="roster">
      {update.seats.map((face, seat) => {
        const { name, bot, presence, may_hint, hints_taken } = face;
        const notes = [
          own.includes(seat) && presence === "here" ? "you" : PRESENCES[presence],
          games > 0 && counted(tally[name] ?? 0, "win"),
          hints_taken > 0 ? counted(hints_taken, "hint") : may_hint && "may ask for hints",
        ];
        return (
          <li key={seat} class={presence} style={{ "--seat": seats[seat]?.colour }}>
            <p>
              <bdi class="name">{name}</bdi>
              <span class="aside">{notes.filter(Boolean).join(" · ")}</span>
            </p>
            {isRunning && mayReplace(face) ? (
              <button type="button" class="button" onClick={() => send({ type: "bot", seat })}>
                Let a bot play
              </button>
            ) : (
              isRunning &&
              hosts &&
              !bot && (
                <label>
                  <input
                    type="checkbox"
                    aria-label={`Hints for ${name}`}
                    checked={may_hint}
                    onChange={() => send({ type: "allow_hints", seat, allowed: !may_hint })}
                  />
                  Hints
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
